#include "romlink/vcs/motion/event_bytes.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/effects/hit_flash.h"
#include "lib/sync/strong_hits.h"
#include "lib/vcs/knock.h"

enum { LEAST_X = 5 };        /* see pfX */
enum { MARK_DURATION = 30 }; /* see pfMarkDuration */
enum { FURTHEST_EXIT = 12 }; /* rows below the field; the full kernel's NO_TOP counts on it */

struct encoder {
    const struct event_format *format;
    const struct scene *scene;
    const struct sprite *sprite;
    const struct segment *segment;
    const struct arcs *arcs;
    int first_frame;
    struct buffer *bytes;
    int *loudness; /* of each frame's hardest hit that is heard, or 0 */
    int age;
};

static void add_keyed(struct encoder *encoder, int byte)
{
    buffer_add_byte(encoder->bytes, (int)((unsigned)byte ^ (unsigned)encoder->format->key));
}

static void add_header(struct encoder *encoder, int duration, unsigned low_bits)
{
    add_keyed(encoder, duration << ARC_DURATION_SHIFT | (int)low_bits);
}

/* The kernel adds the fraction and the whole part separately, and needs no shift for either. */
static int velocity_byte(int above_least, int unit)
{
    return above_least % unit * (BYTE_VALUES / unit) + above_least / unit;
}

static int unit_of(const struct encoder *encoder, enum axis axis)
{
    return arcs_unit(encoder->arcs->coarseness, axis);
}

static unsigned axes_of(const struct encoder *encoder, const struct arc_event *event)
{
    return encoder->format->turns ? event->axes : event->axes & ~(1U << AXIS_TURN);
}

static void add_velocities(struct encoder *encoder, const struct arc_event *event, unsigned axes)
{
    for (int axis = 0; axis < AXES; axis++)
        if (axes >> axis & 1)
            add_keyed(encoder, velocity_byte(event->values[axis] - ARC_LEAST_VELOCITY,
                                             unit_of(encoder, axis)));
}

static int loudness_at(const struct encoder *encoder, int age)
{
    return age < encoder->segment->length ? encoder->loudness[age] : 0;
}

static void add_mark(struct encoder *encoder, int duration)
{
    const int loudness = loudness_at(encoder, encoder->age);
    if (!loudness)
        return;
    add_header(encoder, duration, (unsigned)loudness);
    if (effects_flash_hits(encoder->scene))
        buffer_add_byte(encoder->bytes, 1 + row_hit_at(encoder->scene, encoder->sprite,
                                                       encoder->segment, encoder->age));
}

/* A jump sets one byte as all three velocities. In a coarser y that is no standstill. */
int event_jump_y(const struct scene *scene, int coarseness, int y)
{
    const int rise = velocity_byte(-ARC_LEAST_VELOCITY, arcs_unit(coarseness, AXIS_Y)) -
                     velocity_byte(-ARC_LEAST_VELOCITY, ARC_UNIT);
    return y - scene->field.height + rise;
}

static void add_jump(struct encoder *encoder, const int *place)
{
    const struct event_format *format = encoder->format;
    const int x = (place[AXIS_X] + format->x_shift) % encoder->scene->field.width + LEAST_X;
    const int turn = encoder->first_frame + place[AXIS_TURN];
    add_mark(encoder, 0);
    if (encoder->age > 0 || format->marks_launches)
        add_header(encoder, 0, 0);
    if (encoder->age == 0 && format->has_short_launches) {
        add_keyed(encoder, x);
        buffer_add_byte(encoder->bytes,
                        turn * SHORT_LAUNCH_ROWS + place[AXIS_Y] - format->least_launch_y);
    } else {
        buffer_add_byte(encoder->bytes, x);
        add_keyed(encoder, event_jump_y(encoder->scene, encoder->arcs->coarseness, place[AXIS_Y]));
        if (format->turns)
            buffer_add_byte(encoder->bytes, turn);
    }
    encoder->age++;
}

static bool fits_hit_event(const struct encoder *encoder, const struct arc_event *event)
{
    return !event->is_jump &&
           is_hit_event(encoder->format->hit_events, axes_of(encoder, event), event->values);
}

/* A copy of the events. One that would be taken for a hit event states x's velocity again. */
static struct arc_event *storable_events(const struct encoder *encoder)
{
    const int count = encoder->arcs->count;
    struct arc_event *events = memory_copy(encoder->arcs->events, (size_t)count, sizeof *events);
    for (int i = 0, age = 0, x_velocity = 0; i < count; age += events[i++].duration) {
        struct arc_event *event = &events[i];
        if (event->axes & 1 << AXIS_X) {
            x_velocity = event->values[AXIS_X];
        } else if (has_hit_event_header(encoder->format->hit_events, event->axes) &&
                   !fits_hit_event(encoder, event) && !loudness_at(encoder, age)) {
            event->axes = ARC_ALL_AXES;
            event->values[AXIS_X] = x_velocity;
        }
    }
    return events;
}

/* Its hit, if it has one, is on this frame, or if `is_late` on the one before. */
static void add_hit_event(struct encoder *encoder, const struct arc_event *event, int duration,
                          bool is_late)
{
    const int unit_y = unit_of(encoder, AXIS_Y), spare_bit = BYTE_VALUES / unit_y / 4;
    const unsigned axes = axes_of(encoder, event);
    const enum axis other = hit_event_other_axis(axes);
    const int second = event->values[other] - HIT_EVENT_LEAST_VELOCITY;
    const int y = event->values[AXIS_Y] - HIT_EVENT_LEAST_VELOCITY;
    add_header(encoder, duration, other == AXIS_X ? 0 : axes);
    add_keyed(encoder, velocity_byte(y, unit_y) + (2 * is_late + second / ARC_UNIT) * spare_bit);
    buffer_add_byte(encoder->bytes, velocity_byte(second % ARC_UNIT, ARC_UNIT) +
                                        loudness_at(encoder, encoder->age - is_late));
    add_velocities(encoder, event, axes & ~(1U << AXIS_Y | 1U << other));
}

/*
 * Flies for `length` frames with no hit but on the first. `event` is NULL if no velocity changes
 * there. The odd frames come first, as a shorter header without velocities may start a hit event.
 */
static void add_flight(struct encoder *encoder, const struct arc_event *event, int length,
                       bool has_late_hit)
{
    const struct event_format *format = encoder->format;
    const int odd = (length - 1) % ARC_LONGEST + 1;
    int flown = odd - (format->has_short_marks && odd == MARK_DURATION);
    if (event && fits_hit_event(encoder, event) &&
        (has_late_hit || loudness_at(encoder, encoder->age) ||
         has_hit_event_header(format->hit_events, event->axes))) {
        flown = int_min(odd, HIT_EVENT_LONGEST);
        add_hit_event(encoder, event, flown, has_late_hit);
    } else if (format->has_short_marks && !event && flown == 1) {
        add_mark(encoder, MARK_DURATION);
    } else {
        const unsigned axes = event ? axes_of(encoder, event) : 0;
        add_mark(encoder, 0);
        add_header(encoder, flown, axes);
        add_velocities(encoder, event, axes);
    }
    for (; flown < odd; flown++) /* beside hit events, as a short mark of no loudness */
        add_header(encoder, format->hit_events.axes ? MARK_DURATION : 1, 0);
    for (; flown < length; flown += ARC_LONGEST)
        add_header(encoder, ARC_LONGEST, 0);
    encoder->age += length;
}

/*
 * Flies from `event` to the frame `end`. A hit needs an event on its own frame, so it may cut the
 * arc in two. That is nearly always before the arc's last frame, since a bounce that comes late in
 * one frame shows in the next. Returns whether it leaves such a hit to `next`, which may be NULL.
 */
static bool add_arc(struct encoder *encoder, const struct arc_event *event, int end,
                    bool has_late_hit, const struct arc_event *next)
{
    for (; encoder->age < end; event = NULL, has_late_hit = false) {
        if (!event && encoder->age == end - 1 && next && fits_hit_event(encoder, next) &&
            !loudness_at(encoder, end)) {
            encoder->age++;
            return true;
        }
        int length = 1;
        while (encoder->age + length < end && !loudness_at(encoder, encoder->age + length))
            length++;
        add_flight(encoder, event, length, has_late_hit);
    }
    return false;
}

/* How many more frames of the last arc take the body off the bottom, unseen; 0 if none do. */
static int frames_to_exit(const struct encoder *encoder)
{
    const struct sprite *sprite = encoder->sprite;
    const int length = encoder->segment->length, most = encoder->format->longest_exit;
    const int height = encoder->scene->field.height;
    struct placement *frames = NEW_ARRAY(struct placement, length + most);
    const int flown =
        arcs_fly(encoder->arcs, encoder->scene, sprite->frame_count, length + most, frames);
    int exit = 0;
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
static void add_events(struct encoder *encoder)
{
    struct arc_event *events = storable_events(encoder);
    const struct arc_event *event = events, *stop = events + encoder->arcs->count;
    const int exit = frames_to_exit(encoder);
    for (bool has_late_hit = false; event < stop;) {
        const struct arc_event *next = event + 1;
        if (event->is_jump) {
            add_jump(encoder, event->values);
        } else {
            int end = encoder->age + event->duration;
            for (; next < stop && !axes_of(encoder, next); next++)
                end += next->duration;
            has_late_hit = add_arc(encoder, event, next < stop ? end : end + exit, has_late_hit,
                                   next < stop ? next : NULL);
        }
        event = next;
    }
    if (exit == 0)
        add_jump(encoder, (const int[AXES]){[AXIS_Y] = encoder->scene->field.height});
    free(events);
}

static void find_loudness(struct encoder *encoder)
{
    const struct segment *segment = encoder->segment;
    struct strong_hit_filter filter = strong_hit_filter_for(encoder->scene);
    for (const struct hit *hit = segment->hits; hit < segment->hits + segment->hit_count; hit++)
        if (hit_is_heard(encoder->scene, &filter, hit))
            encoder->loudness[hit->frame] = int_max(
                encoder->loudness[hit->frame], knock_loudness(hit, encoder->format->has_body_hits));
}

void event_bytes_add(struct buffer *bytes, const struct event_format *format,
                     const struct show *show, const struct segment *segment,
                     const struct arcs *arcs, int first_frame)
{
    struct encoder encoder = {format,
                              &show->scene,
                              &show->sprites[segment->body],
                              segment,
                              arcs,
                              first_frame,
                              bytes,
                              .loudness = NEW_ARRAY(int, segment->length)};
    if (format->has_hits && segment->hit_count > 0)
        find_loudness(&encoder);
    add_events(&encoder);
    free(encoder.loudness);
}

int event_bytes_count(const struct event_format *format, const struct show *show,
                      const struct segment *segment, const struct arcs *arcs)
{
    struct buffer bytes = {0};
    event_bytes_add(&bytes, format, show, segment, arcs, 0);
    const int count = (int)bytes.size;
    buffer_free(&bytes);
    return count;
}
