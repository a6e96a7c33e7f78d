/*
 * The "outlines" rule: no pixel is lit by two bodies at once. x wraps, as drawing does.
 *
 * A track is a binary tree of bounding boxes over its frames. Two trees are searched together for
 * the touching pair of frames that lie furthest apart in time, so few pixels are ever compared.
 */
#ifndef SEPMATRIX_OUTLINES_H
#define SEPMATRIX_OUTLINES_H

#include "lib/doc/segment.h"

/* A bit for each lit pixel, a word for each row of each frame. Release with free(). */
uint64_t *outline_masks(const struct sprite *sprite);

struct outline_track {
    int length;
    int leaves;           /* a power of two */
    struct extent *boxes; /* node n has the children 2n and 2n + 1; x does not wrap */
    struct placement *frames;
    const uint64_t *masks; /* borrowed */
    int cell;
};

void outline_track_make(struct outline_track *track, const struct segment *segment,
                        const struct sprite *sprite, const uint64_t *masks, int field_width);
void outline_track_free(struct outline_track *track);
int outline_track_delay(const struct outline_track *leader, const struct outline_track *follower,
                        int field_width);

#endif
