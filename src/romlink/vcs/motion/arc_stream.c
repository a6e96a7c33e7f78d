#include "romlink/vcs/motion/arc_stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "quantize/quantize.h"
#include "romlink/vcs/motion/entries.h"
#include "romlink/vcs/motion/format_choice.h"

static const struct arc_format ring_format = {
    .events = {.x_shift = 12, .turns = true, .longest_exit = 8}};

int motion_segment_cost_as(const struct arc_format *format, const struct show *show,
                           const struct segment *segment, bool with_hits)
{
    struct arcs arcs = quantize_arcs(&show->scene, &show->sprites[segment->body], segment,
                                     arcs_packed_coarseness(&segment->packed));
    const struct event_format events =
        event_format_expect(format->events, show, segment, with_hits);
    const int cost = event_bytes_count(&events, show, segment, &arcs) + ENTRY_BYTES;
    arcs_free(&arcs);
    return cost;
}

int motion_segment_cost(const struct show *show, const struct segment *segment, bool with_hits)
{
    return motion_segment_cost_as(&ring_format, show, segment, with_hits);
}

static bool gravity_varies(const struct module_job *job)
{
    const int coarseness = job->part->coarseness;
    for (int i = 0; i < job->whole->part_count; i++) {
        const struct vcs_part *other = &job->whole->parts[i];
        const struct scene *scene = &other->show->scene;
        if (scene->kernel == job->scene->kernel && other->coarseness == coarseness &&
            arcs_gravity(scene, coarseness) != arcs_gravity(job->scene, coarseness))
            return true;
    }
    return false;
}

/* update.asm adds one to eight eighths of a unit to a counter, and the whole units apart. */
static void define_gravity(const struct vcs_part *part, struct linkage *linkage)
{
    int gravity = arcs_gravity(&part->show->scene, part->coarseness);
    int whole = (gravity - 1) / ARC_GRAVITY_STEPS;
    int eighths = gravity - whole * ARC_GRAVITY_STEPS;
    int unit_y = BYTE_VALUES / arcs_unit(part->coarseness, AXIS_Y);
    linkage_define(linkage, "pfUnitY", unit_y);
    linkage_define(linkage, "pfGravity", whole * unit_y);
    linkage_define(linkage, "pfTick", eighths * (ARC_LONGEST + 1) - 2); /* it adds a carry too */
}

void link_motion_as(const struct arc_format *format, const struct module_job *job)
{
    const struct vcs_part *part = job->part;
    struct linkage *linkage = job->linkage;
    const struct show *show = part->show;
    struct event_format events =
        event_format_choose(format->events, job, format->entry_lanes != NULL);
    events.key = job->key;
    linkage_define(linkage, "pfShortMarks", events.has_short_marks);
    linkage_define(linkage, "pfMarksLaunches", events.marks_launches);
    linkage_define(linkage, "pfHasBodyHits", events.has_body_hits);
    linkage_define(linkage, "pfHitEventAxes", (int)events.hit_events.axes);
    linkage_define(linkage, "pfKeepsX", events.hit_events.keeps_x);
    linkage_define(linkage, "pfShortLaunches", events.has_short_launches);
    linkage_define(linkage, "pfLeastLaunchY",
                   events.has_short_launches
                       ? event_jump_y(job->scene, part->coarseness, events.least_launch_y)
                       : 0);
    int *tables = NEW_ARRAY(int, show->segment_count);
    for (int i = 0; i < show->segment_count; i++) {
        if (part->arcs[i].count == 0)
            continue;
        const struct segment *segment = &show->segments[i];
        const struct drop *drop = show_drop_of(show, i);
        char name[LINK_NAME_SIZE];
        snprintf(name, sizeof name, "pfSegment%d", i);
        tables[i] = linkage_add_table(linkage, name, MOTION_PURPOSE, HOME_ANYWHERE, false);
        linkage->tables[tables[i]].note = drop ? drop->name : NULL;
        event_bytes_add(linkage_bytes(linkage, tables[i]), &events, show, segment, &part->arcs[i],
                        part->first_frames[segment->body]);
    }
    link_entries(job, tables, format->entry_lanes, format->entry_colors);
    define_gravity(part, linkage);
    linkage_define(linkage, "pfGravityVaries",
                   !format->entry_lanes && !job->is_ram_tight && gravity_varies(job));
    free(tables);
}

void link_motion(const struct module_job *job, const int *entry_colors)
{
    struct arc_format format = ring_format;
    format.entry_colors = entry_colors;
    link_motion_as(&format, job);
}

int motion_bytes(const struct linkage *linkage)
{
    int bytes = 0;
    for (int i = 0; i < linkage->table_count; i++)
        if (strcmp(linkage->tables[i].purpose, MOTION_PURPOSE) == 0)
            bytes += (int)linkage->tables[i].bytes.size + SEGMENT_ADDRESS_BYTES;
    return bytes;
}
