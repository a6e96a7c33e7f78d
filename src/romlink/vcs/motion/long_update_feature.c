/* Which shows need long_update.asm. */
#include "romlink/vcs/link/module.h"

enum { LINES_AT_60_HZ = 262 };

/* Two lanes keep their own time. */
static bool is_short_of_overscan(const struct scene *scene)
{
    return scene->tv->scanlines == LINES_AT_60_HZ && scene->kernel->lanes <= 1 &&
           scene->has_effects;
}

static bool link_nothing(const struct module_job *job)
{
    (void)job;
    return true;
}

const struct vcs_feature long_update_feature = {
    .flag = "pfHasLongUpdate",
    .sources = {"motion/long_update.asm"},
    .is_used = is_short_of_overscan,
    .link = link_nothing,
};
