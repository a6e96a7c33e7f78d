/*
 * Box2D behind a C interface: one body among static blocks, without gravity.
 *
 * Lengths are pixels and angles radians; any unit of time will do.
 */
#ifndef SIMULATE_BOX2D_WORLD_H
#define SIMULATE_BOX2D_WORLD_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct box2d_vec {
    double x, y;
};

struct box2d_motion {
    struct box2d_vec position, velocity;
    double angle, spin;
};

struct box2d_setup {
    double inertia; /* for a mass of 1 */
    double restitution, friction;
    double least_impact;
    /* Contacts for which this is true are ignored. The normal points away from the block. */
    bool (*is_seam)(void *context, int block, struct box2d_vec point, struct box2d_vec normal);
    void *context;
};

struct box2d_touch {
    bool pushed;
    double approach;
};

struct box2d_world;

struct box2d_world *box2d_new(void);
void box2d_free(struct box2d_world *world);

/* Starts again from nothing: what Box2D does depends on all that it has held before. */
void box2d_reset(struct box2d_world *world, const struct box2d_setup *setup,
                 const struct box2d_motion *motion);

/* The body's parts. A polygon is convex and clockwise, with at most 8 corners. */
void box2d_add_circle(struct box2d_world *world, double radius);
void box2d_add_polygon(struct box2d_world *world, const struct box2d_vec *corners,
                       const struct box2d_vec *normals, int count);

void box2d_add_block(struct box2d_world *world, int id, struct box2d_vec top_left,
                     struct box2d_vec bottom_right);

/* Moves the body on from `motion`, and adds what it met to `touch`. */
void box2d_step(struct box2d_world *world, double time, struct box2d_motion *motion,
                struct box2d_touch *touch);

#ifdef __cplusplus
}
#endif

#endif
