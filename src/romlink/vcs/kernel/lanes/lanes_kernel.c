/* The kernel of "lanes": 2, in which each player draws bodies of its own. */
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/show/lanes.h"
#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/kernel/half_playfield.h"
#include "romlink/vcs/kernel/lanes/lane_frames.h"
#include "romlink/vcs/kernel/lanes/lane_shades.h"
#include "romlink/vcs/kernel/lanes/lane_slots.h"
#include "romlink/vcs/motion/arc_stream.h"

/* A launch takes whichever slot is free, so a body must not fly on after its last frame. */
static struct arc_format format_of(bool turns)
{
    return (struct arc_format){.events = {.x_shift = 3, .turns = turns, .longest_exit = 1}};
}

static bool is_shaded(const struct vcs_part *part)
{
    for (int body = 0; body < part->show->scene.body_count; body++)
        if (part->first_frames[body] != NOT_PLAYED &&
            !shading_is_flat(&part->show->scene.bodies[body].shading))
            return true;
    return false;
}

/* By row of pegs, from the bottom one. */
static void link_gradient(const struct module_job *job)
{
    struct buffer *table =
        linkage_bytes(job->linkage, linkage_add_table(job->linkage, "pfBackgrounds", "colours",
                                                      HOME_KERNEL, true));
    for (int row = job->scene->pegs.rows - 1; row >= 0; row--)
        buffer_add_byte(table, scene_background(job->scene, row) | (job->key >> 4 & 1));
}

static bool link_lane_motion(const struct module_job *job, bool turns)
{
    const struct script *script = &job->part->show->script;
    int *lanes = NEW_ARRAY(int, script->count), *colors = NULL;
    struct lane_clash clash;
    lanes_give_to_script(job->part->show, lanes, &clash);
    if (is_shaded(job->part))
        colors = NEW_ARRAY(int, script->count);
    else
        colors = link_dimmed_launches(job);
    const bool ok = !is_shaded(job->part) || link_lane_shades(job, turns, colors);
    struct arc_format format = format_of(turns);
    format.entry_lanes = lanes;
    format.entry_colors = colors;
    if (ok)
        link_motion_as(&format, job);
    free(colors);
    free(lanes);
    return ok;
}

static bool link_lanes_kernel(const struct module_job *job)
{
    const struct show *show = job->part->show;
    const struct extent rows = lane_rows(job->scene, show->sprites);
    const bool turns = job->part->frame_numbers > 1;
    linkage_define(job->linkage, "pfTurns", turns);
    linkage_define(job->linkage, "pfLaneRows", rows.bottom - rows.top);
    linkage_define(job->linkage, "pfLaneEnd", rows.bottom);
    linkage_define(job->linkage, "pfMostHidden", lane_most_hidden(show));
    linkage_define(job->linkage, "pfHasShading", is_shaded(job->part));
    linkage_define(job->linkage, "pfHasGradient", layer_has_rows(job->scene, LAYER_BACKGROUND));
    link_half_playfield(job, NULL);
    if (job->scene->backgrounds.count > 1 && !job->scene->has_effects)
        link_gradient(job);
    link_lane_frames(job, turns);
    return link_lane_motion(job, turns);
}

static int segment_cost(const struct show *show, const struct segment *segment, bool with_hits)
{
    const struct arc_format format =
        format_of(show->scene.body_count > 1 || show->sprites[0].frame_count > 1);
    return motion_segment_cost_as(&format, show, segment, with_hits);
}

const struct vcs_kernel lanes_kernel = {
    .sources = {"kernel/lanes/slot_pool.asm", "motion/read.asm", "motion/update.asm",
                "kernel/field_edges.asm", "kernel/lanes/steps.asm", "kernel/lanes/edges.asm",
                "kernel/lanes/flat_bands.asm", "kernel/lanes/shaded_bands.asm",
                "kernel/lanes/dimming.asm"},
    .count_slots = lane_slots_needed,
    .link = link_lanes_kernel,
    .segment_cost = segment_cost,
};
