/* Which channel the sounds of sound.asm take. */
#include "lib/vcs/knock.h"
#include "romlink/vcs/link/module.h"

static bool link_sound(const struct module_job *job)
{
    linkage_define(job->linkage, "pfSoundChannel", knock_channel(job->scene));
    return true;
}

static bool has_sound(const struct scene *scene)
{
    return scene->has_sound;
}

const struct vcs_feature sound_feature = {
    .flag = "pfHasSound",
    .sources = {"sound/sound.asm"},
    .is_used = has_sound,
    .needs_hits = has_sound,
    .link = link_sound,
    .is_lasting = true,
};
