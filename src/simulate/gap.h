/* The room between one piece of a body and one block, by separating axes. */
#ifndef SIMULATE_GAP_H
#define SIMULATE_GAP_H

#include "simulate/solid.h"

enum { NO_FACE = -1 };

struct gap {
    real width;        /* along the normal: no more than the distance; negative if they overlap */
    struct vec normal; /* from the block to the piece */
    int face;          /* of the piece, if the normal is that face's */
};

/* A face of one shape, and the edge of the other that lies most nearly along it. */
struct facing {
    struct vec face[2];
    struct vec edge[2]; /* the nearer end first */
    real widths[2];     /* of the gap at each end */
    int end_count;      /* 1 for a circle, which has no face */
};

/* `block` is relative to the body's centre. `radius` counts only for a circle. */
void gap_measure(const struct piece *piece, real radius, const struct area *block, struct gap *gap);
void gap_facing(const struct gap *gap, const struct piece *piece, real radius,
                const struct area *block, struct facing *facing);

#endif
