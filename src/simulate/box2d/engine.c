/*
 * The Box2D engine. Each drop gets a world of its own, which gains blocks as the body nears them:
 * that is quick, and keeps one drop from affecting the next.
 */
#include "simulate/engine.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "simulate/box2d/world.h"
#include "simulate/outlook.h"

enum {
    SKIN = 23,       /* hundredths of a pixel: two of Box2D's polygon radii */
    STEP_PIXELS = 8, /* the furthest that any point moves in one of its steps */
};

#define DEEP real_ratio(2, 5) /* pixels: in a block, this would begin to show */

struct state {
    struct box2d_world *box2d;
    const struct terrain *terrain;
    struct block_list blocks; /* that Box2D holds */
};

static double to_double(real a)
{
    return (double)a.raw / REAL_ONE;
}

static real to_real(double a)
{
    return REAL(scaled(a, REAL_ONE), a);
}

static struct box2d_vec to_box2d(struct vec a)
{
    return (struct box2d_vec){to_double(a.x), to_double(a.y)};
}

static struct vec from_box2d(struct box2d_vec a)
{
    return (struct vec){to_real(a.x), to_real(a.y)};
}

static struct box2d_motion motion_to_box2d(const struct motion *motion)
{
    return (struct box2d_motion){to_box2d(motion->position), to_box2d(motion->velocity),
                                 to_double(motion->angle), to_double(motion->spin)};
}

static bool is_seam(void *context, int id, struct box2d_vec point, struct box2d_vec normal)
{
    const struct state *state = context;
    return terrain_is_seam(state->terrain, &state->blocks.items[id], from_box2d(point),
                           from_box2d(normal));
}

static void add_piece(struct box2d_world *box2d, const struct piece *piece, real radius)
{
    struct box2d_vec corners[PIECE_CORNERS], normals[PIECE_CORNERS];
    for (int i = 0; i < piece->count; i++) {
        corners[i] = to_box2d(piece->corners[i]);
        normals[i] = to_box2d(piece->normals[i]);
    }
    if (piece->count > 0)
        box2d_add_polygon(box2d, corners, normals, piece->count);
    else
        box2d_add_circle(box2d, to_double(radius));
}

static void begin(struct world *world, const struct solid *solid, const struct motion *motion)
{
    struct state *state = world->engine_state;
    if (!state) {
        world->engine_state = state = NEW_ARRAY(struct state, 1);
        *state = (struct state){.box2d = box2d_new(), .terrain = &world->terrain};
    }
    const struct box2d_setup setup = {.inertia = to_double(solid->inertia),
                                      .restitution = to_double(solid->restitution),
                                      .friction = to_double(solid->friction),
                                      .least_impact = to_double(world->least_impact),
                                      .is_seam = is_seam,
                                      .context = state};
    const struct box2d_motion start = motion_to_box2d(motion);
    box2d_reset(state->box2d, &setup, &start);
    for (int i = 0; i < solid->piece_count; i++)
        add_piece(state->box2d, &solid->upright[i], solid->radius);
    state->blocks.count = 0;
}

static void add_block_once(struct state *state, const struct block *block)
{
    for (int i = state->blocks.count - 1; i >= 0; i--)
        if (state->blocks.items[i].left == block->left && state->blocks.items[i].top == block->top)
            return;
    box2d_add_block(state->box2d, state->blocks.count, (struct box2d_vec){block->left, block->top},
                    (struct box2d_vec){block->right, block->bottom});
    block_list_add(&state->blocks, *block);
}

/* Half of gravity before a step and half after it keeps the body on the exact parabola. */
static struct touch take_steps(const struct world *world, int steps, struct motion *motion)
{
    const struct state *state = world->engine_state;
    const double time = to_double(ONE_FRAME) / steps, kick = to_double(world->gravity) * time / 2;
    struct box2d_motion now = motion_to_box2d(motion);
    struct box2d_touch touch = {0};
    for (int i = 0; i < steps; i++) {
        now.velocity.y += kick;
        box2d_step(state->box2d, time, &now, &touch);
        now.velocity.y += kick;
    }
    *motion = (struct motion){from_box2d(now.position), from_box2d(now.velocity),
                              to_real(now.angle), to_real(now.spin)};
    return (struct touch){touch.pushed, to_real(touch.approach)};
}

/* Box2D's search for the time of impact can miss a corner that swings in. */
static bool swung_in(struct world *world, struct solid *solid, const struct motion *before,
                     const struct motion *after)
{
    const real spin = real_max(real_abs(before->spin), real_abs(after->spin));
    const real swing = real_mul(real_mul(spin, solid->sweep), ONE_FRAME);
    return real_less(DEEP, swing) &&
           real_less(DEEP, outlook_from(world, solid, after, REAL_ZERO).depth);
}

static struct touch step(struct world *world, struct solid *solid, struct motion *motion)
{
    const struct motion before = *motion;
    struct state *state = world->engine_state;
    const real travel =
        real_mul(motion_top_speed(motion, world->gravity, solid->radius), ONE_FRAME);
    const real reach = real_add(real_add(solid->radius, travel), real_int(1));
    const struct block_list *near =
        terrain_near(&world->terrain, area_around(motion->position, reach));
    for (int i = 0; i < near->count; i++)
        add_block_once(state, &near->items[i]);

    const struct touch touch = take_steps(world, 1 + real_floor(travel) / STEP_PIXELS, motion);
    if (!swung_in(world, solid, &before, motion))
        return touch;
    *motion = before;
    return take_steps(world, 1 + real_floor(real_div(travel, DEEP)), motion);
}

static void close_engine(struct world *world)
{
    struct state *state = world->engine_state;
    if (!state)
        return;
    box2d_free(state->box2d);
    free(state->blocks.items);
    free(state);
}

const struct engine_calls box2d_engine = {SKIN, begin, step, close_engine};
