#include "romlink/vcs/motion/arc_stream.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/effects/hit_flash.h"
#include "lib/sync/strong_hits.h"
#include "lib/vcs/knock.h"
#include "quantize/quantize.h"
#include "romlink/vcs/motion/entries.h"

enum { LEAST_X = 5 };        /* see pfX */
enum { MARK_DURATION = 30 }; /* see pfMarkDuration */
enum { BYTE_VALUES = 256 };
enum { FURTHEST_EXIT = 12 }; /* rows below the field; the full kernel's NO_TOP counts on it */

static const struct arc_format ring_format = {.x_shift = 12, .turns = true, .longest_exit = 8};

struct encoder {
    const struct arc_format *format;
    const struct scene *scene;
    const struct segment *segment;
    bool with_hits;
    int key;
    int first_frame; /* the kernel's number for the body's frame 0 */
    bool has_body_hits, marks_launches;
    bool has_short_marks; /* pfShortMarks */
    int age, next_hit;
    struct buffer *bytes;
    size_t header_at; /* of the latest arc */
    int coarseness;
    const struct sprite *sprite;
    const struct segment *flashed; /* with all its hits, if they flash; else NULL */
};

static void add_keyed(struct encoder *encoder, int byte)
{
    buffer_add_byte(encoder->bytes, (int)((unsigned)byte ^ (unsigned)encoder->key));
}

/* The kernel adds the fraction and the whole part separately, and needs no shift for either. */
static int velocity_byte(int velocity, int unit)
{
    int biased = velocity - ARC_LEAST_VELOCITY;
    return biased % unit * (BYTE_VALUES / unit) + biased / unit;
}

static int next_hit_age(const struct encoder *encoder)
{
    const struct segment *segment = encoder->segment;
    return encoder->with_hits && encoder->next_hit < segment->hit_count
               ? segment->hits[encoder->next_hit].frame
               : INT32_MAX;
}

/* Passes the hits on this frame. Returns the loudest, or 0. */
static int take_due_hits(struct encoder *encoder)
{
    int loudness = 0;
    for (; next_hit_age(encoder) == encoder->age; encoder->next_hit++)
        loudness = int_max(loudness, knock_loudness(&encoder->segment->hits[encoder->next_hit],
                                                    encoder->has_body_hits));
    return loudness;
}

static void add_mark(struct encoder *encoder, int duration, int loudness)
{
    if (!loudness)
        return;
    add_keyed(encoder, duration << ARC_DURATION_SHIFT | loudness);
    if (encoder->flashed)
        buffer_add_byte(encoder->bytes, 1 + row_hit_at(encoder->scene, encoder->sprite,
                                                       encoder->flashed, encoder->age));
}

/* A jump sets one byte as all three velocities. In a coarser y that is no standstill. */
static int rise_in_jump(const struct encoder *encoder)
{
    return velocity_byte(0, arcs_unit(encoder->coarseness, AXIS_Y)) - velocity_byte(0, ARC_UNIT);
}

static void add_jump(struct encoder *encoder, const int *place)
{
    const struct field *field = &encoder->scene->field;
    add_mark(encoder, 0, take_due_hits(encoder));
    if (encoder->age > 0 || encoder->marks_launches)
        add_keyed(encoder, 0);
    buffer_add_byte(encoder->bytes,
                    (place[AXIS_X] + encoder->format->x_shift) % field->width + LEAST_X);
    add_keyed(encoder, place[AXIS_Y] - field->height + rise_in_jump(encoder));
    if (encoder->format->turns)
        buffer_add_byte(encoder->bytes, encoder->first_frame + place[AXIS_TURN]);
    encoder->age++;
}

static bool stands_for_mark(const struct encoder *encoder, int duration)
{
    return encoder->has_short_marks && duration == MARK_DURATION;
}

/*
 * A hit needs an event on its own frame, so it may cut an arc in two. That is nearly always before
 * the arc's last frame, since a bounce that comes late in one frame shows in the next.
 */
static void add_arc(struct encoder *encoder, const struct arc_event *event)
{
    unsigned axes = encoder->format->turns ? event->axes : event->axes & ~(1U << AXIS_TURN);
    for (int end = encoder->age + event->duration; encoder->age < end; axes = 0) {
        int loudness = take_due_hits(encoder);
        int duration = int_min(end, next_hit_age(encoder)) - encoder->age;
        if (encoder->has_short_marks && loudness && axes == 0 && duration == 1) {
            encoder->header_at = encoder->bytes->size;
            add_mark(encoder, MARK_DURATION, loudness);
            encoder->age++;
            continue;
        }
        add_mark(encoder, 0, loudness);
        duration -= stands_for_mark(encoder, duration);
        encoder->header_at = encoder->bytes->size;
        add_keyed(encoder, duration << ARC_DURATION_SHIFT | (int)axes);
        for (int axis = 0; axis < AXES; axis++)
            if (axes >> axis & 1)
                add_keyed(encoder,
                          velocity_byte(event->values[axis], arcs_unit(encoder->coarseness, axis)));
        encoder->age += duration;
    }
}

/* How many more frames of the last arc take the body off the bottom, unseen; 0 if none do. */
static int frames_to_exit(const struct arcs *arcs, const struct scene *scene,
                          const struct sprite *sprite, int length, int most)
{
    struct placement *frames = NEW_ARRAY(struct placement, length + most);
    int exit = 0, height = scene->field.height;
    const int flown = arcs_fly(arcs, scene, sprite->frame_count, length + most, frames);
    for (int more = 1; !exit && length + more <= flown; more++) {
        const struct placement *last = &frames[length + more - 1];
        if (last->y + sprite->extents[last->frame].top < height || last->y > height + FURTHEST_EXIT)
            break;
        exit = last->y >= height ? more : 0;
    }
    free(frames);
    return exit;
}

/* Most falls need no end of their own: a slightly longer last arc carries them out. */
static void add_ending(struct encoder *encoder, const struct arcs *arcs,
                       const struct sprite *sprite)
{
    int exit =
        frames_to_exit(arcs, encoder->scene, sprite, encoder->age, encoder->format->longest_exit);
    uint8_t *header = &encoder->bytes->data[encoder->header_at];
    int plain = *header ^ encoder->key, duration = plain >> ARC_DURATION_SHIFT;
    if (exit == 0)
        add_jump(encoder, (const int[AXES]){[AXIS_Y] = encoder->scene->field.height});
    else if (duration + exit > ARC_LONGEST || stands_for_mark(encoder, duration) ||
             stands_for_mark(encoder, duration + exit))
        add_keyed(encoder, exit << ARC_DURATION_SHIFT);
    else
        *header = (uint8_t)((plain + (exit << ARC_DURATION_SHIFT)) ^ encoder->key);
}

static void encode(struct encoder encoder, const struct arcs *arcs, const struct sprite *sprite)
{
    struct segment heard = *encoder.segment;
    struct strong_hit_filter filter = strong_hit_filter_for(encoder.scene);
    heard.hits = NEW_ARRAY(struct hit, heard.hit_count);
    heard.hit_count = 0;
    for (int i = 0; i < encoder.segment->hit_count; i++)
        if (hit_is_heard(encoder.scene, &filter, &encoder.segment->hits[i]))
            heard.hits[heard.hit_count++] = encoder.segment->hits[i];
    encoder.sprite = sprite;
    encoder.coarseness = arcs->coarseness;
    encoder.flashed = effects_flash_hits(encoder.scene) ? encoder.segment : NULL;
    encoder.segment = &heard;

    for (const struct arc_event *event = arcs->events; event < arcs->events + arcs->count; event++)
        if (event->is_jump)
            add_jump(&encoder, event->values);
        else
            add_arc(&encoder, event);
    add_ending(&encoder, arcs, sprite);
    free(heard.hits);
}

static bool starts_with_hit(const struct segment *segment)
{
    return segment->hit_count > 0 && segment->hits[0].frame == 0;
}

int motion_segment_cost_as(const struct arc_format *format, const struct show *show,
                           const struct segment *segment, bool with_hits)
{
    const struct sprite *sprite = &show->sprites[segment->body];
    struct arcs arcs =
        quantize_arcs(&show->scene, sprite, segment, arcs_packed_coarseness(&segment->packed));
    struct buffer bytes = {0};
    encode((struct encoder){format, &show->scene, segment, with_hits,
                            .marks_launches = with_hits && starts_with_hit(segment),
                            .has_short_marks = with_hits, .bytes = &bytes},
           &arcs, sprite);
    int cost = (int)bytes.size + ENTRY_BYTES;
    buffer_free(&bytes);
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

/* It costs a byte a segment, but a few cycles less, which two lanes and tight RAM cannot spare. */
static bool marks_launches(const struct arc_format *format, const struct module_job *job)
{
    const struct show *show = job->part->show;
    bool is_needed = format->entry_lanes || job->is_ram_tight || job->is_rom_tight;
    for (int i = 0; i < show->script.count; i++)
        is_needed |= starts_with_hit(&show->segments[show->script.entries[i].segment]);
    return job->with_hits && is_needed;
}

void link_motion_as(const struct arc_format *format, const struct module_job *job)
{
    const struct vcs_part *part = job->part;
    struct linkage *linkage = job->linkage;
    const struct show *show = part->show;
    const bool body_hits = knock_has_clicks(show), launch_marks = marks_launches(format, job);
    const bool short_marks = job->with_hits && !job->is_rom_tight;
    linkage_define(linkage, "pfShortMarks", short_marks);
    linkage_define(linkage, "pfMarksLaunches", launch_marks);
    linkage_define(linkage, "pfHasBodyHits", body_hits);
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
        encode((struct encoder){format, job->scene, segment, job->with_hits, job->key,
                                part->first_frames[segment->body], body_hits, launch_marks,
                                short_marks, .bytes = linkage_bytes(linkage, tables[i])},
               &part->arcs[i], &show->sprites[segment->body]);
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
