/*
 * Box2D behind a C interface: bodies among static blocks, without gravity.
 *
 * Lengths are pixels and angles radians; any unit of time will do.
 */
#ifndef SIMULATE_BOX2D_BRIDGE_H
#define SIMULATE_BOX2D_BRIDGE_H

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

struct box2d_material {
    double mass, inertia; /* the inertia is for a mass of 1 */
    double restitution, friction;
};

/* Bodies and blocks go by the numbers that the caller gave them. */
enum { BOX2D_BLOCK = -1 };

struct box2d_setup {
    double least_impact;
    bool several; /* bodies, which must not pass through each other between two steps */
    void *context;
    /* Contacts for which this is true are ignored. The normal points away from the block. */
    bool (*is_seam)(void *context, int block, struct box2d_vec point, struct box2d_vec normal);
    /* `other` is a body, or BOX2D_BLOCK. */
    void (*approaches)(void *context, int body, int other, double speed);
    void (*pushed)(void *context, int body);
};

struct box2d_world;

struct box2d_world *box2d_new(void);
void box2d_free(struct box2d_world *world);

/* Starts again from nothing: what Box2D does depends on all that it has held before. */
void box2d_reset(struct box2d_world *world, const struct box2d_setup *setup);

void box2d_add_body(struct box2d_world *world, int body, const struct box2d_material *material,
                    const struct box2d_motion *motion);

/* A body's parts. A polygon is convex and clockwise, with at most 8 corners. */
void box2d_add_circle(struct box2d_world *world, int body, double radius);
void box2d_add_polygon(struct box2d_world *world, int body, const struct box2d_vec *corners,
                       const struct box2d_vec *normals, int count);

void box2d_add_block(struct box2d_world *world, int block, struct box2d_vec top_left,
                     struct box2d_vec bottom_right);

/* Moves the listed bodies on from their motions. The others are left out of the world. */
void box2d_step(struct box2d_world *world, double time, const int *bodies,
                struct box2d_motion *motions, int count);

#ifdef __cplusplus
}
#endif

#endif
