/* A body as the engines see it: convex pieces about its centre. */
#ifndef SIMULATE_GEOMETRY_SOLID_H
#define SIMULATE_GEOMETRY_SOLID_H

#include "lib/scene/scene.h"
#include "simulate/math/vec.h"

enum {
    PIECE_CORNERS = 8,   /* as many as Box2D takes */
    MAX_SOLID_SIZE = 64, /* pixels a side: well above any sprite, and safe from overflow */
};

/* Face i runs clockwise from corner i to the next. */
struct piece {
    int count; /* 0 for a circle */
    struct vec corners[PIECE_CORNERS];
    struct vec normals[PIECE_CORNERS]; /* outward */
    real offsets[PIECE_CORNERS];       /* of each face from the centre, along its normal */
    struct area bounds;
};

struct solid {
    struct piece *pieces; /* at the angle of the last solid_turn */
    struct piece *upright;
    int piece_count;
    real angle;
    real radius; /* to the furthest point */
    real sweep;  /* how fast turning moves the outline: the radius, but 0 for a circle */
    real area;
    real inertia; /* for a mass of 1 */
    real restitution, friction;
};

void solid_build(const struct body *body, int cell, struct solid *solid);
void solid_free(struct solid *solid);

/*
 * Makes `copy` a solid that turns by itself, and borrows the rest. It starts as {0} or as an
 * earlier copy. Release its `pieces` with free().
 */
void solid_copy(const struct solid *solid, struct solid *copy);

void solid_turn(struct solid *solid, real angle);

#endif
