/*
 * What hits add to arcs in a 2600 cartridge. A hit takes a byte, its mark, unless an event on its
 * frame or the next is a hit event: one whose velocities are so small that it has bits to spare.
 */
#ifndef QUANTIZE_HIT_EVENTS_H
#define QUANTIZE_HIT_EVENTS_H

#include "quantize/arcs.h"

/* The axes that a hit event may set. */
enum {
    HIT_EVENT_IN_PLANE = 1 << AXIS_X | 1 << AXIS_Y,
    HIT_EVENT_WITH_TURN = ARC_ALL_AXES,
    HIT_EVENT_KEEPING_X = 1 << AXIS_Y | 1 << AXIS_TURN,
};

enum {
    HIT_EVENT_LEAST_VELOCITY = -32, /* of y and one more axis: six bits each */
    HIT_EVENT_MOST_VELOCITY = 31,
    HIT_EVENT_LONGEST = ARC_LONGEST - 2,
};

/* Those that a kernel is assembled to read. */
struct hit_event_kinds {
    unsigned axes; /* in the plane, with the turn, or 0 for none */
    bool keeps_x;  /* beside those with the turn, it reads HIT_EVENT_KEEPING_X */
};

/* Only arcs that were fitted for hits are sure to gain by those that keep x. */
static inline struct hit_event_kinds hit_event_kinds_for(bool turns, enum fit fit)
{
    return (struct hit_event_kinds){turns ? HIT_EVENT_WITH_TURN : HIT_EVENT_IN_PLANE,
                                    turns && fit == FIT_HITS};
}

/* The axis that has six bits beside y. */
static inline enum axis hit_event_other_axis(unsigned axes)
{
    return axes & 1 << AXIS_X ? AXIS_X : AXIS_TURN;
}

/* Whether the kernel takes any event with these axes for a hit event, unless it follows a mark. */
static inline bool has_hit_event_header(struct hit_event_kinds kinds, unsigned axes)
{
    return kinds.keeps_x && axes == HIT_EVENT_KEEPING_X;
}

/* Whether new `velocities` on `axes` can be stored as one. */
bool is_hit_event(struct hit_event_kinds kinds, unsigned axes, const int *velocities);

#endif
