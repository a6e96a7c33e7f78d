/*
 * The Box2D engine. Each drop or group gets a world of its own, which gains blocks as the bodies
 * near them: that is quick, and keeps one fall from affecting the next.
 */
#include "simulate/engine.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "simulate/box2d/bridge.h"
#include "simulate/clearance.h"

enum {
    SKIN = 23,       /* hundredths of a pixel: two of Box2D's polygon radii */
    STEP_PIXELS = 8, /* the furthest that any point moves in one of its steps */
};

#define DEEP real_ratio(2, 5) /* pixels: in a block, this would begin to show */

struct box2d_state {
    struct box2d_world *box2d;
    struct world *world;
    struct block_list blocks;              /* that Box2D holds */
    struct moving_body *bodies[MAX_GROUP]; /* by index */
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

static struct box2d_motion motion_to_box2d(const struct kinematics *motion)
{
    return (struct box2d_motion){to_box2d(motion->position), to_box2d(motion->velocity),
                                 to_double(motion->angle), to_double(motion->spin)};
}

static bool is_seam(void *context, int block, struct box2d_vec point, struct box2d_vec normal)
{
    const struct box2d_state *state = context;
    return terrain_is_seam(&state->world->terrain, &state->blocks.items[block], from_box2d(point),
                           from_box2d(normal));
}

static void note_approach(void *context, int body, int other, double speed)
{
    const struct box2d_state *state = context;
    if (other == BOX2D_BLOCK)
        state->bodies[body]->approach = real_max(state->bodies[body]->approach, to_real(speed));
    else
        world_note_approach(state->world, body, other, to_real(speed));
}

static void note_push(void *context, int body)
{
    const struct box2d_state *state = context;
    state->bodies[body]->pushed = true;
}

static void reset(struct world *world, bool several)
{
    struct box2d_state *state = world->engine_state;
    if (!state) {
        world->engine_state = state = NEW_ARRAY(struct box2d_state, 1);
        *state = (struct box2d_state){.box2d = box2d_new(), .world = world};
    }
    const struct box2d_setup setup = {
        to_double(world->least_impact), several, state, is_seam, note_approach, note_push};
    box2d_reset(state->box2d, &setup);
    state->blocks.count = 0;
}

static void add_piece(struct box2d_world *box2d, const struct moving_body *body,
                      const struct piece *piece)
{
    struct box2d_vec corners[PIECE_CORNERS], normals[PIECE_CORNERS];
    for (int i = 0; i < piece->count; i++) {
        corners[i] = to_box2d(piece->corners[i]);
        normals[i] = to_box2d(piece->normals[i]);
    }
    if (piece->count > 0)
        box2d_add_polygon(box2d, body->index, corners, normals, piece->count);
    else
        box2d_add_circle(box2d, body->index, to_double(body->solid.radius));
}

static void add(struct world *world, struct moving_body *body)
{
    struct box2d_state *state = world->engine_state;
    const struct solid *solid = &body->solid;
    const struct box2d_material material = {to_double(body->mass), to_double(solid->inertia),
                                            to_double(solid->restitution),
                                            to_double(solid->friction)};
    const struct box2d_motion start = motion_to_box2d(&body->motion);
    state->bodies[body->index] = body;
    box2d_add_body(state->box2d, body->index, &material, &start);
    for (int i = 0; i < solid->piece_count; i++)
        add_piece(state->box2d, body, &solid->upright[i]);
}

static void add_block_once(struct box2d_state *state, const struct block *block)
{
    for (int i = state->blocks.count - 1; i >= 0; i--)
        if (state->blocks.items[i].left == block->left && state->blocks.items[i].top == block->top)
            return;
    box2d_add_block(state->box2d, state->blocks.count, (struct box2d_vec){block->left, block->top},
                    (struct box2d_vec){block->right, block->bottom});
    block_list_add(&state->blocks, *block);
}

static void add_blocks_near(struct box2d_state *state, struct moving_body *body, real travel)
{
    const real reach = real_add(real_add(body->solid.radius, travel), real_int(1));
    const struct block_list *near =
        blocks_near(&body->blocks, area_around(body->motion.position, reach));
    for (int i = 0; i < near->count; i++)
        add_block_once(state, &near->items[i]);
}

static void speed_up(struct box2d_motion *motions, int count, double gain)
{
    for (int i = 0; i < count; i++)
        motions[i].velocity.y += gain;
}

/* Half of gravity before a step and half after it keeps a body on the exact parabola. */
static void take_steps(struct world *world, int steps, struct moving_body *const *bodies, int count)
{
    const struct box2d_state *state = world->engine_state;
    const double time = to_double(ONE_FRAME) / steps, gain = to_double(world->gravity) * time / 2;
    struct box2d_motion now[MAX_GROUP];
    int indexes[MAX_GROUP];
    world->collision_count = 0;
    for (int i = 0; i < count; i++) {
        now[i] = motion_to_box2d(&bodies[i]->before);
        indexes[i] = bodies[i]->index;
        bodies[i]->pushed = false;
        bodies[i]->approach = REAL_ZERO;
    }
    for (int i = 0; i < steps; i++) {
        speed_up(now, count, gain);
        box2d_step(state->box2d, time, indexes, now, count);
        speed_up(now, count, gain);
    }
    for (int i = 0; i < count; i++)
        bodies[i]->motion =
            (struct kinematics){from_box2d(now[i].position), from_box2d(now[i].velocity),
                                to_real(now[i].angle), to_real(now[i].spin)};
}

/* Box2D's search for the time of impact can miss a corner that swings in. */
static bool swung_in(const struct world *world, struct moving_body *const *bodies, int count,
                     int which)
{
    struct moving_body *body = bodies[which];
    const real spin = real_max(real_abs(body->before.spin), real_abs(body->motion.spin));
    if (!real_less(DEEP, real_mul(real_mul(spin, body->solid.sweep), ONE_FRAME)))
        return false;
    for (int i = 0; i < count; i++)
        if (i != which && real_less(bodies_gap(body, bodies[i], REAL_ZERO), real_neg(DEEP)))
            return true;
    return real_less(DEEP, clearance_ahead(world, body, REAL_ZERO).depth);
}

static void step(struct world *world, struct moving_body *const *bodies, int count)
{
    real travel = REAL_ZERO; /* of the fastest, which may pass its speed on to any other */
    for (int i = 0; i < count; i++)
        travel = real_max(travel, body_travel(world, bodies[i]));
    for (int i = 0; i < count; i++)
        add_blocks_near(world->engine_state, bodies[i], travel);

    take_steps(world, 1 + real_floor(travel) / STEP_PIXELS, bodies, count);
    for (int i = 0; i < count; i++)
        if (swung_in(world, bodies, count, i)) {
            take_steps(world, 1 + real_floor(real_div(travel, DEEP)), bodies, count);
            return;
        }
}

static void close_engine(struct world *world)
{
    struct box2d_state *state = world->engine_state;
    if (!state)
        return;
    box2d_free(state->box2d);
    free(state->blocks.items);
    free(state);
}

const struct engine_calls box2d_engine = {SKIN, reset, add, step, close_engine};
