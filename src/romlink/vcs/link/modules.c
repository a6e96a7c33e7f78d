#include "romlink/vcs/link/modules.h"

#include "lib/base/memory.h"
#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/shots/shot_tables.h"

extern const struct vcs_kernel small_kernel, full_kernel, lanes_kernel;
extern const struct vcs_feature sound_feature, music_feature, text_feature, scroller_feature,
    effects_feature, long_update_feature;

static const struct vcs_kernel *const kernels[KERNEL_COUNT] = {
    [KERNEL_SMALL] = &small_kernel,
    [KERNEL_FULL] = &full_kernel,
    [KERNEL_LANES] = &lanes_kernel,
};

/* Their pieces on a hook run in this order. */
static const struct vcs_feature *const features[] = {
    &sound_feature, /* before the music, which leaves a borrowed channel alone */
    &music_feature, &text_feature, &scroller_feature, &effects_feature, &long_update_feature,
};

static const char *const frame_sources[MOST_MODULE_SOURCES] = {"frame/tia.asm", "frame/macros.asm",
                                                               "frame/ram.asm"};

const struct vcs_kernel *modules_kernel(const struct scene *scene)
{
    return kernels[scene->kernel->id];
}

bool modules_prepare(const struct production *production, struct vcs_show *whole, struct diag *diag)
{
    const int count = production->count;
    *whole = (struct vcs_show){NEW_ARRAY(struct vcs_part, count), count, production->has_parts};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const struct show *show = &production->parts[i];
        vcs_show_name_part(whole, i, diag);
        ok = vcs_part_make(show, modules_kernel(&show->scene)->count_slots(show, diag),
                           &whole->parts[i], diag);
        whole->parts[i].is_last = i + 1 == count;
        whole->parts[i].is_followed = i + 1 < count || (whole->has_parts && production->loop);
    }
    vcs_show_name_part(whole, NO_PART, diag);
    return ok;
}

/* The part whose keys the feature follows, or NULL if it is not linked. */
static const struct vcs_part *user_of(const struct vcs_feature *feature,
                                      const struct module_job *job)
{
    if (job->is_export && !feature->is_exportable)
        return NULL;
    for (int i = 0; feature->is_lasting && i < job->whole->part_count; i++)
        if (feature->is_used(&job->whole->parts[i].show->scene))
            return &job->whole->parts[i];
    return feature->is_used(job->scene) ? job->part : NULL;
}

bool modules_need_hits(const struct scene *scene, bool is_export)
{
    for (int i = 0; i < COUNT_OF(features); i++)
        if (features[i]->needs_hits && features[i]->needs_hits(scene))
            return true;
    return is_export;
}

static void add_sources(struct source_list *list, const char *const *paths, int module)
{
    for (int i = 0; i < MOST_MODULE_SOURCES && paths[i]; i++) {
        list->modules[list->count] = module;
        list->paths[list->count++] = paths[i];
    }
}

struct source_list modules_sources(const struct module_job *job)
{
    struct source_list list = {{job->is_export ? "export/export.asm" : "frame/cartridge.asm"},
                               .count = 1};
    add_sources(&list, frame_sources, 0);
    if (!job->is_export)
        list.paths[list.count++] = job->whole->has_parts ? "frame/parts.asm" : "frame/one_part.asm";
    add_sources(&list, modules_kernel(job->scene)->sources, 0);
    if (job->plan) {
        list.paths[list.count++] = "shots/shots.asm";
        list.paths[list.count++] = modules_kernel(job->scene)->has_slot_ring
                                       ? "shots/ring_take_back.asm"
                                       : "shots/pool_take_back.asm";
    }
    for (int i = 0; i < COUNT_OF(features); i++)
        if (user_of(features[i], job))
            add_sources(&list, features[i]->sources, i + 1);
    return list;
}

static bool link_feature(int index, struct module_job job)
{
    struct linkage *linkage = job.linkage;
    int first_table = linkage->table_count;
    job.part = user_of(features[index], &job);
    linkage_define(linkage, features[index]->flag, job.part != NULL);
    if (!job.part)
        return true;
    job.scene = &job.part->show->scene;
    bool ok = features[index]->link(&job);
    for (int i = first_table; i < linkage->table_count; i++)
        linkage->tables[i].module = index + 1;
    return ok;
}

static bool link_features(const struct module_job *job, bool lasting)
{
    for (int i = 0; i < COUNT_OF(features); i++)
        if (features[i]->is_lasting == lasting && !link_feature(i, *job))
            return false;
    return true;
}

bool modules_link_lasting(const struct module_job *job)
{
    return link_features(job, true);
}

bool modules_link(const struct module_job *job, const struct linkage *lasting)
{
    linkage_define(job->linkage, "pfExported", job->is_export);
    linkage_define(job->linkage, "pfOnDemand", job->plan != NULL);
    linkage_define(job->linkage, "pfBanked", job->is_banked);
    linkage_define(job->linkage, "pfHasHits", job->with_hits);
    linkage_define(job->linkage, "pfHitsSound", job->scene->has_sound);
    linkage_define(job->linkage, "pfFlashesHits", effects_flash_hits(job->scene));
    linkage_define(job->linkage, "pfDims", effects_dim(job));
    linkage_define(job->linkage, "pfTightRam", job->is_ram_tight);
    linkage_define(job->linkage, "pfFarUpdate", job->is_update_far);
    linkage_define(job->linkage, "pfDrawJumpsBack", false); /* unless the kernel says otherwise */
    linkage_define(job->linkage, "pfKey", job->key);
    if (!modules_kernel(job->scene)->link(job))
        return false;
    if (job->plan)
        link_shots(job);
    linkage_append(job->linkage, lasting);
    return link_features(job, false);
}
