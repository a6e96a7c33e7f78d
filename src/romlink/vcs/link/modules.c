#include "romlink/vcs/link/modules.h"

#include "lib/base/memory.h"

extern const struct vcs_kernel small_kernel;
extern const struct vcs_feature sound_feature, music_feature, text_feature;

static const struct vcs_kernel *const kernels[KERNEL_COUNT] = {
    [KERNEL_SMALL] = &small_kernel,
};

/* Their pieces on a hook run in this order. */
static const struct vcs_feature *const features[] = {
    &sound_feature, /* before the music, which leaves a borrowed channel alone */
    &music_feature,
    &text_feature,
};

static const char *const cartridge_frame[MOST_MODULE_SOURCES] = {
    "frame/cartridge.asm", "frame/tia.asm", "frame/macros.asm", "frame/ram.asm", "frame/banks.asm"};
static const char *const export_frame[MOST_MODULE_SOURCES] = {"export/export.asm", "frame/tia.asm",
                                                              "frame/macros.asm", "frame/ram.asm"};

const struct vcs_kernel *modules_kernel(const struct scene *scene)
{
    return kernels[scene->kernel->id];
}

static bool is_linked(const struct vcs_feature *feature, const struct module_job *job)
{
    return feature->is_used(job->scene) && (feature->is_exportable || !job->is_export);
}

bool modules_need_hits(const struct scene *scene, bool is_export)
{
    for (int i = 0; i < COUNT_OF(features); i++)
        if (features[i]->needs_hits && features[i]->needs_hits(scene))
            return true;
    return is_export;
}

static void add_sources(struct source_list *list, const char *const *paths)
{
    for (int i = 0; i < MOST_MODULE_SOURCES && paths[i]; i++)
        list->paths[list->count++] = paths[i];
}

struct source_list modules_sources(const struct module_job *job)
{
    struct source_list list = {0};
    add_sources(&list, job->is_export ? export_frame : cartridge_frame);
    add_sources(&list, modules_kernel(job->scene)->sources);
    for (int i = 0; i < COUNT_OF(features); i++)
        if (is_linked(features[i], job))
            add_sources(&list, features[i]->sources);
    return list;
}

bool modules_link(const struct module_job *job)
{
    linkage_define(job->linkage, "pfExported", job->is_export);
    linkage_define(job->linkage, "pfBanked", job->is_banked);
    linkage_define(job->linkage, "pfHasHits", job->with_hits);
    linkage_define(job->linkage, "pfKey", job->key);
    linkage_define(job->linkage, "pfSlotCount", job->part->slots);
    bool ok = modules_kernel(job->scene)->link(job);
    for (int i = 0; ok && i < COUNT_OF(features); i++) {
        linkage_define(job->linkage, features[i]->flag, is_linked(features[i], job));
        ok = !is_linked(features[i], job) || features[i]->link(job);
    }
    return ok;
}
