/*
 * The motion as a cartridge holds it: a string of bits, from which the loader rebuilds the two
 * bytes a frame that the player reads. unpack_motion.asm describes the bits.
 */
#ifndef ROMLINK_COCO3_PACKING_PACKED_MOTION_H
#define ROMLINK_COCO3_PACKING_PACKED_MOTION_H

#include "romlink/coco3/plan/body_motion.h"

enum motion_axis { AXIS_ACROSS, AXIS_DOWN, AXIS_ANGLE, MOTION_AXES };

/* The slow part of packing, which does not depend on where the motion lies in memory. */
struct motion_arcs {
    int gravity;                     /* in 1 / ARC_ONE pixels a frame, each frame */
    struct buffer axes[MOTION_AXES]; /* struct exact_arc */
};

void motion_arcs_fit(struct motion_arcs *arcs, const struct body_motion *motion,
                     const struct scene *scene);
void motion_arcs_free(struct motion_arcs *arcs);

/* `placed` is what motion_write gave, once it has its place in `ram`. */
void motion_pack(const struct body_motion *motion, const struct motion_arcs *arcs,
                 const struct stream *placed, const struct ram *ram, struct buffer *packed);

#endif
