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

/* `block` is relative to the body's centre. `radius` counts only for a circle. */
struct gap gap_measure(const struct piece *piece, real radius, const struct area *block);

#endif
