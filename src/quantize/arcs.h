/*
 * The packed form of a segment: arcs that a 6502 flies by itself.
 *
 * Positions and velocities count in 32nds of a pixel or rotation step, so a byte holds up to 4 a
 * frame. Under strong gravity y needs more, and counts in 16ths or 8ths. On each frame gravity is
 * added to the y velocity, an event is taken if one is due, and the velocities move the body.
 *
 * As bytes, a segment is 240 + its coarseness unless that is 0, then its first x, y and sprite
 * frame, and then its events:
 *
 *     DDDDDayx, then a signed velocity for each set bit, x first: fly for D frames (1 to 31)
 *     00000000, then x, y and the sprite frame: be there for one frame
 *
 * After a jump, and at the start, the next event sets all three velocities.
 */
#ifndef QUANTIZE_ARCS_H
#define QUANTIZE_ARCS_H

#include "lib/scene/scene.h"
#include "lib/show/segment.h"

enum axis { AXIS_X, AXIS_Y, AXIS_TURN, AXES };

enum {
    ARC_UNIT = 32, /* the finest */
    ARC_COARSEST = 2,
    ARC_LEAST_VELOCITY = -128,
    ARC_MOST_VELOCITY = 127,
    ARC_LONGEST = 31, /* frames of one event */
    ARC_DURATION_SHIFT = 3,
    ARC_ALL_AXES = (1 << AXES) - 1,
    ARC_GRAVITY_STEPS = 8, /* to a unit of velocity */
    ARC_HIDDEN_ROW = -96,  /* where a body waits while it is further off the field */
};

struct arc_event {
    bool is_jump;
    int duration;
    unsigned axes; /* those whose values count; all of them in a jump */
    int values[AXES];
};

/* Start from {0}. The first event is a jump. */
struct arcs {
    struct arc_event *events;
    int count;
    int coarseness; /* how often y's unit is doubled */
};

/* The coarseness that suits the scene's gravity. */
int arcs_coarseness(const struct scene *scene);

/* How many units of an axis make a pixel or rotation step: 32, 16 or 8. */
static inline int arcs_unit(int coarseness, enum axis axis)
{
    return axis == AXIS_Y ? ARC_UNIT >> coarseness : ARC_UNIT;
}

/* In units of y, times ARC_GRAVITY_STEPS: at least 1. */
int arcs_gravity(const struct scene *scene, int coarseness);

/* All that gravity has added to the y velocity by a segment's frame `age`. */
static inline int arcs_gravity_gain(int gravity, int age)
{
    return (age + 1) * gravity / ARC_GRAVITY_STEPS;
}

/* The y that arcs use for a frame's y: a byte cannot hold every row that is off the field. */
int arcs_row(const struct scene *scene, int y);

void arcs_add(struct arcs *arcs, struct arc_event event);
void arcs_pack(const struct arcs *arcs, struct buffer *packed);

int arcs_packed_coarseness(const struct buffer *packed);

/* False if the bytes are not a packed segment. */
bool arcs_unpack(const struct buffer *packed, struct arcs *arcs);

/*
 * Stores the first `length` frames, flying on past the last event if need be. Returns how many it
 * stored: it stops where a velocity is used that is unset or has outgrown its byte.
 */
int arcs_fly(const struct arcs *arcs, const struct scene *scene, int frame_count, int length,
             struct placement *frames);

int arcs_length(const struct arcs *arcs);
void arcs_free(struct arcs *arcs);

#endif
