/*
 * The whole values that each frame of a segment may take on each axis. Nothing wraps here: x and
 * the rotation step run on as the path's do.
 */
#ifndef QUANTIZE_CORRIDOR_H
#define QUANTIZE_CORRIDOR_H

#include "quantize/arcs.h"

struct pixel_limits {
    int least, best, most;
    bool may_fall, may_rise; /* from the frame before: a body never steps against its path */
};

struct corridor {
    struct pixel_limits (*limits)[AXES]; /* for each frame */
    int length;
    int first_frame; /* of the fall */
};

/* The visible frames of a fall, within the scene's tolerance. Its length is 0 if there are none. */
struct corridor corridor_around_fall(const struct scene *scene, const struct sprite *sprite,
                                     const struct fall *fall);

/* Exactly the segment's frames. */
struct corridor corridor_of_frames(const struct scene *scene, const struct sprite *sprite,
                                   const struct segment *segment);

void corridor_free(struct corridor *corridor);

#endif
