/*
 * What hits add to arcs in a 2600 cartridge. A hit takes a byte, its mark, unless an event on its
 * frame or the next is a hit event: one whose velocities are so small that it has bits to spare.
 *
 * `kernel_axes` are those of the kernel's hit events, or 0 if it has none.
 */
#ifndef QUANTIZE_HIT_EVENTS_H
#define QUANTIZE_HIT_EVENTS_H

#include "quantize/arcs.h"

enum {
    HIT_EVENT_IN_PLANE = 1 << AXIS_X | 1 << AXIS_Y,
    HIT_EVENT_WITH_TURN = ARC_ALL_AXES,
    HIT_EVENT_KEEPING_X = 1 << AXIS_Y | 1 << AXIS_TURN, /* beside HIT_EVENT_WITH_TURN */
    HIT_EVENT_LEAST_VELOCITY = -32,                     /* of y and one more axis: six bits each */
    HIT_EVENT_MOST_VELOCITY = 31,
    HIT_EVENT_LONGEST = ARC_LONGEST - 2,
};

static inline unsigned hit_event_axes_for(bool turns)
{
    return turns ? HIT_EVENT_WITH_TURN : HIT_EVENT_IN_PLANE;
}

/* The axis that has six bits beside y. */
static inline enum axis hit_event_other_axis(unsigned axes)
{
    return axes & 1 << AXIS_X ? AXIS_X : AXIS_TURN;
}

/* Whether the kernel takes any event with these axes for a hit event, unless it follows a mark. */
static inline bool has_hit_event_header(unsigned kernel_axes, unsigned axes)
{
    return kernel_axes == HIT_EVENT_WITH_TURN && axes == HIT_EVENT_KEEPING_X;
}

/* Whether new `velocities` on `axes` can be stored as one. */
bool is_hit_event(unsigned kernel_axes, unsigned axes, const int *velocities);

bool scene_allows_hit_events(const struct scene *scene);

#endif
