/*
 * Describes a list of whole-number moves, without loss, as arcs of constant acceleration.
 *
 * On each frame an arc adds its acceleration to its speed, and its speed to its phase. The frame's
 * move is the whole part of that phase, of which the fraction stays. unpack_motion.asm does the
 * same.
 */
#ifndef ROMLINK_COCO3_PACKING_EXACT_ARCS_H
#define ROMLINK_COCO3_PACKING_EXACT_ARCS_H

#include <stdbool.h>

#include "lib/base/buffer.h"

enum { ARC_ONE = 1 << 16, LONGEST_EXACT_ARC = 128 };

struct exact_arc {
    int length;
    int speed, phase; /* in 1 / ARC_ONE */
    bool accelerates;
};

/* The bits after the point that an arc has. A longer one needs more, to stay exact. */
int exact_arc_speed_bits(int length);
int exact_arc_phase_bits(int length);

/* Appends a struct exact_arc for each. An arc has all of `acceleration` or none. */
void exact_arcs_fit(const int *moves, int count, int acceleration, struct buffer *arcs);

#endif
