/*
 * The fixed-point engine. Within a frame the body flies its exact parabola to just short of the
 * next contact, takes the impulse there, and flies on, so it neither tunnels nor needs to overlap.
 */
#include "simulate/engine.h"

#include "simulate/fixed/impulse.h"

/* Pixels. A stride is so short that a corner moves almost in a straight line. */
#define STRIDE real_int(2)
#define LONGEST_SAG real_ratio(1, 8)
#define AIMED_GAP real_ratio(1, 32)
#define LEAST_TRAVEL real_ratio(1, 32) /* towards a contact, so that every step makes progress */

#define STRIDE_TURN real_ratio(1, 8) /* radians */
#define TICK real_ratio(1, REAL_ONE)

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

static real stride_time(const struct world *world, const struct solid *solid,
                        const struct motion *motion, real time)
{
    time = time_within(time, motion_top_speed(motion, world->gravity, solid->sweep), STRIDE);
    return real_positive(solid->sweep) ? time_within(time, real_abs(motion->spin), STRIDE_TURN)
                                       : time;
}

static real time_to_contact(const struct world *world, const struct contact_list *leading,
                            const struct motion *motion, real time)
{
    struct motion mean = *motion;
    mean.velocity.y = real_add(mean.velocity.y, real_half(real_mul(world->gravity, time)));
    for (const struct contact *c = leading->items; c < leading->items + leading->count; c++) {
        const real closing = real_neg(motion_speed_at(&mean, c->arm, c->normal));
        time = time_within(time, closing, real_max(real_sub(c->gap, AIMED_GAP), LEAST_TRAVEL));
    }
    return time;
}

/* A corner's curved path can still take it a little way in. Returns whether any had. */
static bool push_out(const struct contact_list *touching, struct motion *motion)
{
    struct vec shift = {REAL_ZERO, REAL_ZERO};
    bool moved = false;
    for (const struct contact *c = touching->items; c < touching->items + touching->count; c++) {
        const real depth = real_neg(real_add(c->gap, vec_dot(shift, c->normal)));
        if (real_positive(depth)) {
            shift = vec_add(shift, vec_scale(c->normal, depth));
            moved = true;
        }
    }
    motion->position = vec_add(motion->position, shift);
    return moved;
}

/* Twice the kinetic energy. */
static real liveliness(const struct solid *solid, const struct motion *motion)
{
    return real_add(vec_dot(motion->velocity, motion->velocity),
                    real_mul(real_mul(solid->inertia, motion->spin), motion->spin));
}

/* Twice the whole energy. */
static real energy(const struct world *world, const struct solid *solid,
                   const struct motion *motion)
{
    const real work = real_mul(world->gravity, motion->position.y);
    return real_sub(liveliness(solid, motion), real_add(work, work));
}

/*
 * Newton's restitution with friction, or at several points at once, can make energy. A body may
 * have no more than the least that it has had, and the little hop by which a contact holds it up.
 */
static void remove_gained_energy(const struct world *world, const struct solid *solid,
                                 struct motion *motion)
{
    const real hop = real_mul(world->gravity, longest_step(world));
    const real ceiling = real_add(world->least_energy, real_half(real_mul(hop, hop)));
    const real excess = real_sub(energy(world, solid, motion), ceiling);
    const real actual = liveliness(solid, motion);
    if (!real_positive(excess) || !real_positive(actual))
        return;
    const real factor = real_sqrt(real_div(real_sub(actual, real_min(excess, actual)), actual));
    motion->velocity = vec_scale(motion->velocity, factor);
    motion->spin = real_mul(motion->spin, factor);
}

static void begin(struct world *world, const struct solid *solid, const struct motion *motion)
{
    world->least_energy = energy(world, solid, motion);
}

static struct touch step(struct world *world, struct solid *solid, struct motion *motion)
{
    world->least_energy = real_min(world->least_energy, energy(world, solid, motion));
    const real range = real_add(STRIDE, real_ratio(TOUCH_HUNDREDTHS, PIXEL_UNITS));
    struct touch touch = {false, REAL_ZERO};
    for (real left = ONE_FRAME; real_positive(left);) {
        struct surroundings near;
        real time = stride_time(world, solid, motion, real_min(left, longest_step(world)));
        contacts_find(world, solid, motion, range, &near);
        if (near.touching.count > 0) {
            touch.pushed |= push_out(&near.touching, motion);
            impulses_apply(world, solid, &near.touching, time, motion, &touch);
            time = stride_time(world, solid, motion, time);
        }
        time = time_to_contact(world, &near.leading, motion, time);
        *motion = motion_after(motion, world->gravity, time);
        left = real_sub(left, time);
    }
    if (touch.pushed)
        remove_gained_energy(world, solid, motion);
    return touch;
}

const struct engine_calls fixed_engine = {.skin = TOUCH_HUNDREDTHS, .begin = begin, .step = step};
