/* The room between one piece of a body and a block or another piece, by separating axes. */
#ifndef SIMULATE_GEOMETRY_GAP_H
#define SIMULATE_GEOMETRY_GAP_H

#include "simulate/geometry/solid.h"

enum { NO_FACE = -1 };

struct gap {
    real width;        /* along the normal: no more than the distance; negative if they overlap */
    struct vec normal; /* towards the piece */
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

/* A piece of a body, with that body's centre and, for a circle, its radius. */
struct placed_piece {
    const struct piece *piece;
    struct vec centre;
    real radius;
};

/* Whether the upright rectangles around the two are less than `range` apart. */
bool pieces_are_near(const struct placed_piece *own, const struct placed_piece *other, real range);

/* Both results are in the coordinates that the centres are given in. `gap->face` is not set. */
void gap_between(const struct placed_piece *own, const struct placed_piece *other, struct gap *gap,
                 struct facing *facing);

/* The piece's edge that faces against `normal`, from its leading corner. */
void piece_edge(const struct piece *piece, struct vec normal, struct vec ends[2]);

#endif
