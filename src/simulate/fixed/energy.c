#include "simulate/fixed/energy.h"

#include "lib/base/bounds.h"

/* The bodies that were pushed, and each one's share of their mass. */
struct pushed_bodies {
    struct moving_body *items[MAX_GROUP];
    real shares[MAX_GROUP];
    int count;
};

/* Twice the kinetic energy, as seen from something that moves at `drift`. */
static real kinetic_energy(const struct moving_body *body, struct vec drift)
{
    const struct vec velocity = vec_sub(body->motion.velocity, drift);
    const real spin = body->motion.spin;
    return real_add(vec_dot(velocity, velocity),
                    real_mul(real_mul(body->solid.inertia, spin), spin));
}

real body_energy(const struct world *world, const struct moving_body *body)
{
    const real work = real_mul(world->gravity, body->motion.position.y);
    return real_sub(kinetic_energy(body, (struct vec){0}), real_add(work, work));
}

static void find_pushed(struct moving_body *const *bodies, int count, struct pushed_bodies *pushed)
{
    real mass = REAL_ZERO;
    pushed->count = 0;
    for (int i = 0; i < count; i++)
        if (bodies[i]->pushed) {
            pushed->items[pushed->count++] = bodies[i];
            mass = real_add(mass, bodies[i]->mass);
        }
    for (int i = 0; i < pushed->count; i++)
        pushed->shares[i] = real_div(pushed->items[i]->mass, mass);
}

/* By how much they are over their limits, on average. */
static real mean_excess(const struct world *world, const struct pushed_bodies *pushed)
{
    real sum = REAL_ZERO;
    for (int i = 0; i < pushed->count; i++) {
        const struct moving_body *body = pushed->items[i];
        const real excess = real_sub(body_energy(world, body), body->least_energy);
        sum = real_add(sum, real_mul(pushed->shares[i], excess));
    }
    return sum;
}

static struct vec mean_velocity(const struct pushed_bodies *pushed)
{
    struct vec sum = {0};
    for (int i = 0; i < pushed->count; i++)
        sum = vec_add(sum, vec_scale(pushed->items[i]->motion.velocity, pushed->shares[i]));
    return sum;
}

/* Takes the excess from their motion relative to `drift`. Returns what that could not supply. */
static real slow_down(const struct pushed_bodies *pushed, struct vec drift, real excess)
{
    real actual = REAL_ZERO;
    for (int i = 0; i < pushed->count; i++)
        actual =
            real_add(actual, real_mul(pushed->shares[i], kinetic_energy(pushed->items[i], drift)));
    if (!real_positive(actual))
        return excess;
    const real taken = real_min(excess, actual);
    const real factor = real_sqrt(real_div(real_sub(actual, taken), actual));
    for (int i = 0; i < pushed->count; i++) {
        struct kinematics *motion = &pushed->items[i]->motion;
        motion->velocity = vec_add(drift, vec_scale(vec_sub(motion->velocity, drift), factor));
        motion->spin = real_mul(motion->spin, factor);
    }
    return real_sub(excess, taken);
}

/* Energy has passed between them, so each limit follows its body. Their sum does not grow. */
static void share_limits(const struct world *world, const struct pushed_bodies *pushed)
{
    const real excess = real_max(mean_excess(world, pushed), REAL_ZERO);
    for (int i = 0; i < pushed->count; i++)
        pushed->items[i]->least_energy = real_sub(body_energy(world, pushed->items[i]), excess);
}

void energy_remove_excess(const struct world *world, struct moving_body *const *bodies, int count,
                          real hop)
{
    struct pushed_bodies pushed;
    find_pushed(bodies, count, &pushed);
    real excess = real_sub(mean_excess(world, &pushed), real_half(real_mul(hop, hop)));
    /* Slowing them relative to their centre of mass keeps their momentum. */
    if (pushed.count > 1 && real_positive(excess))
        excess = slow_down(&pushed, mean_velocity(&pushed), excess);
    if (real_positive(excess))
        slow_down(&pushed, (struct vec){0}, excess);
    if (pushed.count > 1)
        share_limits(world, &pushed);
}
