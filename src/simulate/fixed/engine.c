/*
 * The fixed-point engine. Within a frame the bodies fly their exact parabolas to just short of the
 * next contact, take the impulses there, and fly on, so they neither tunnel nor need to overlap.
 */
#include "simulate/engine.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "simulate/fixed/energy.h"
#include "simulate/fixed/impulse.h"

/* Pixels. A stride is so short that a corner moves almost in a straight line. */
#define STRIDE real_int(2)
#define LONGEST_SAG real_ratio(1, 8)
#define AIMED_GAP real_ratio(1, 32)
#define LEAST_TRAVEL real_ratio(1, 32) /* towards a contact, so that every step makes progress */

#define STRIDE_TURN real_ratio(1, 8) /* radians */
#define TICK real_ratio(1, REAL_ONE)

/* In a crowd some contact is always about to close, so a step is never a smaller part of a stride.
 */
#define LEAST_CROWD_STEP real_ratio(1, 16)

struct fixed_state {
    struct contact_sets contacts;
    struct impulse_solver solver;
};

/* As much of `time` as `speed` takes to cover `distance`. */
static real time_within(real time, real speed, real distance)
{
    if (!real_less(distance, real_mul(speed, time)))
        return time;
    return real_max(real_div(distance, speed), TICK);
}

/* A frame, or less if gravity is so strong that a resting body would visibly hop in one. */
static real longest_step(const struct world *world)
{
    return time_within(ONE_FRAME, real_mul(world->gravity, ONE_FRAME), LONGEST_SAG);
}

/* As much of `time` as takes no body further than a stride. */
static real stride_time(const struct world *world, struct moving_body *const *bodies, int count,
                        real time)
{
    for (int i = 0; i < count; i++) {
        const struct kinematics *motion = &bodies[i]->motion;
        const real sweep = bodies[i]->solid.sweep;
        time = time_within(time, kinematics_top_speed(motion, world->gravity, sweep), STRIDE);
        if (real_positive(sweep))
            time = time_within(time, real_abs(motion->spin), STRIDE_TURN);
    }
    return time;
}

static real time_to_contact(const struct world *world, const struct contact_set *set, real time)
{
    struct kinematics mean = set->body->motion;
    if (!set->other)
        mean.velocity.y = real_add(mean.velocity.y, real_half(real_mul(world->gravity, time)));
    for (int i = 0; i < set->leading.count; i++) {
        const struct contact_point *point = &set->leading.items[i];
        real closing = real_neg(kinematics_speed_at(&mean, point->arm, point->normal));
        if (set->other)
            closing = real_add(closing,
                               kinematics_speed_at(&set->other->motion,
                                                   contact_other_arm(set, point), point->normal));
        time = time_within(time, closing, real_max(real_sub(point->gap, AIMED_GAP), LEAST_TRAVEL));
    }
    return time;
}

static void move_by(struct moving_body *body, struct vec shift)
{
    body->motion.position = vec_add(body->motion.position, shift);
    body->pushed = true;
}

/* A corner's curved path can still take it a little way in. Of two bodies, the lighter gives more.
 */
static void push_out(const struct contact_set *set)
{
    struct vec shift = {REAL_ZERO, REAL_ZERO};
    bool overlaps = false;
    for (int i = 0; i < set->touching.count; i++) {
        const struct contact_point *point = &set->touching.items[i];
        const real depth = real_neg(real_add(point->gap, vec_dot(shift, point->normal)));
        if (real_positive(depth)) {
            shift = vec_add(shift, vec_scale(point->normal, depth));
            overlaps = true;
        }
    }
    if (overlaps && set->other) {
        const real share = real_div(set->body->mass, real_add(set->body->mass, set->other->mass));
        const struct vec others = vec_scale(shift, share);
        move_by(set->other, vec_neg(others));
        shift = vec_sub(shift, others);
    }
    if (overlaps)
        move_by(set->body, shift);
}

static bool any_touch(const struct contact_sets *sets)
{
    for (int i = 0; i < sets->count; i++)
        if (sets->items[i].touching.count > 0)
            return true;
    return false;
}

/* Deals with the contacts that there are, and flies to the next. Returns how long that took. */
static real fly_to_contact(struct world *world, struct moving_body *const *bodies, int count,
                           real most)
{
    struct fixed_state *state = world->engine_state;
    const struct contact_sets *sets = &state->contacts;
    real stride = stride_time(world, bodies, count, most);
    contacts_find(bodies, count, STRIDE, &state->contacts);
    if (any_touch(sets)) {
        impulses_apply(&state->solver, world, sets, stride);
        for (int i = 0; i < sets->count; i++)
            push_out(&sets->items[i]);
        stride = stride_time(world, bodies, count, stride);
    }
    real time = stride;
    for (int i = 0; i < sets->count; i++)
        time = time_to_contact(world, &sets->items[i], time);
    if (count > 1)
        time = real_max(time, real_mul(stride, LEAST_CROWD_STEP));
    for (int i = 0; i < count; i++)
        bodies[i]->motion = kinematics_after(&bodies[i]->motion, world->gravity, time);
    return time;
}

static void step_island(struct world *world, struct moving_body *const *bodies, int count)
{
    const real longest = longest_step(world);
    for (int i = 0; i < count; i++)
        bodies[i]->least_energy = real_min(bodies[i]->least_energy, body_energy(world, bodies[i]));
    for (real left = ONE_FRAME; real_positive(left);)
        left = real_sub(left, fly_to_contact(world, bodies, count, real_min(left, longest)));
    energy_remove_excess(world, bodies, count, real_mul(world->gravity, longest));
}

static void step(struct world *world, struct moving_body *const *bodies, int count)
{
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && bodies[end]->island == bodies[first]->island)
            end++;
        step_island(world, bodies + first, end - first);
    }
}

static void reset(struct world *world, bool several)
{
    (void)several;
    if (!world->engine_state)
        world->engine_state = NEW_ARRAY(struct fixed_state, 1);
}

static void add(struct world *world, struct moving_body *body)
{
    body->least_energy = body_energy(world, body);
}

static void close_engine(struct world *world)
{
    struct fixed_state *state = world->engine_state;
    if (!state)
        return;
    free(state->contacts.items);
    free(state->solver.rows);
    free(state);
}

const struct engine_calls fixed_engine = {TOUCH_HUNDREDTHS, reset, add, step, close_engine};
