/* What the engines work on: the pegs, gravity, and the bodies that are moving among them. */
#ifndef SIMULATE_WORLD_H
#define SIMULATE_WORLD_H

#include "simulate/geometry/gap.h"
#include "simulate/geometry/terrain.h"
#include "simulate/math/kinematics.h"

struct moving_body {
    int index; /* in its group */
    struct solid solid;
    real mass; /* 1 for the heaviest of its group */
    struct kinematics motion;
    struct block_cache blocks;
    int island;        /* bodies that may meet during this frame have the same number */
    real least_energy; /* the fixed engine's: the most that it may have from now on */
    /* What happened during the last step. */
    struct kinematics before;
    bool pushed;
    real approach; /* the fastest towards a block */
};

/* Two bodies that bounced off each other during the last step. */
struct collision {
    int first, second; /* their indexes, the lesser first */
    real approach;     /* the fastest */
};

struct world {
    struct terrain terrain;
    real gravity;
    real least_impact; /* a slower approach is resting or sliding: no bounce, and no hit */
    struct collision *collisions;
    int collision_count;
    void *engine_state;
};

/* Adds to the collisions, if the approach is fast enough to bounce. */
void world_note_approach(struct world *world, int one, int other, real approach);

/* The furthest that any point of the body can fly in the next frame. */
static inline real body_travel(const struct world *world, const struct moving_body *body)
{
    return real_mul(kinematics_top_speed(&body->motion, world->gravity, body->solid.radius),
                    ONE_FRAME);
}

/* Whether the circles around two bodies, whose centres are `apart`, come within `range`. */
bool bodies_are_near(const struct moving_body *own, const struct moving_body *other,
                     struct vec apart, real range);

/* Is shown each gap between pieces of two bodies, from the centre of the first. */
typedef void gap_visitor(void *context, const struct gap *gap, const struct facing *facing);
void bodies_visit_gaps(struct moving_body *own, struct moving_body *other, real range,
                       gap_visitor *visit, void *context);

/* The narrowest of those gaps, or `range`. It is negative if the bodies overlap. */
real bodies_gap(struct moving_body *own, struct moving_body *other, real range);

#endif
