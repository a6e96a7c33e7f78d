/* Sequential impulses: each contact in turn is put right, until none needs to change. */
#include "simulate/fixed/impulse.h"

enum { MAX_ROUNDS = 24 };

#define SETTLED real_ratio(1, 128) /* pixels a beat */

/* One direction of one contact. */
struct constraint {
    struct vec direction;
    real lever;     /* the arm across that direction */
    real spin_gain; /* from a unit impulse */
    real mass;      /* the impulse that changes the point's speed by 1 */
    real target;    /* for that speed */
    real impulse;   /* so far */
};

struct pair {
    struct constraint normal, friction;
};

static struct constraint constraint_along(struct vec direction, struct vec arm, real inertia)
{
    const real lever = vec_cross(arm, direction), spin_gain = real_div(lever, inertia);
    const real mass = real_div(real_int(1), real_add(real_int(1), real_mul(lever, spin_gain)));
    return (struct constraint){direction, lever, spin_gain, mass, REAL_ZERO, REAL_ZERO};
}

static inline real speed_of(const struct constraint *constraint, const struct motion *motion)
{
    return real_add(vec_dot(motion->velocity, constraint->direction),
                    real_mul(motion->spin, constraint->lever));
}

/* Brings the point to its target speed, as far as the limits allow. Returns the change's size. */
static inline real satisfy(struct constraint *constraint, real least, real most,
                           struct motion *motion)
{
    const real lack = real_sub(constraint->target, speed_of(constraint, motion));
    const real total =
        real_clamp(real_add(constraint->impulse, real_mul(lack, constraint->mass)), least, most);
    const real change = real_sub(total, constraint->impulse);
    constraint->impulse = total;
    motion->velocity = vec_add(motion->velocity, vec_scale(constraint->direction, change));
    motion->spin = real_add(motion->spin, real_mul(constraint->spin_gain, change));
    return real_abs(change);
}

static struct pair prepare(const struct world *world, const struct solid *solid,
                           const struct contact *contact, real time, const struct motion *motion,
                           struct touch *touch)
{
    struct pair pair = {
        constraint_along(contact->normal, contact->arm, solid->inertia),
        constraint_along(vec_quarter_turn(contact->normal), contact->arm, solid->inertia)};
    const real approach = real_neg(speed_of(&pair.normal, motion));
    const real mean_gain = real_half(real_mul(world->gravity, time));
    /* With these targets the point's mean speed over the coming time is zero. */
    pair.normal.target = real_neg(real_mul(mean_gain, pair.normal.direction.y));
    pair.friction.target = real_neg(real_mul(mean_gain, pair.friction.direction.y));
    if (real_less(world->least_impact, approach)) {
        pair.normal.target = real_max(pair.normal.target, real_mul(approach, solid->restitution));
        pair.friction.target = REAL_ZERO;
    }
    touch->approach = real_max(touch->approach, approach);
    return pair;
}

/* Returns the largest change. */
static real solve_round(struct pair *pairs, int count, real friction, struct motion *motion)
{
    const real no_limit = real_int(1 << 20);
    real largest = REAL_ZERO;
    for (struct pair *pair = pairs; pair < pairs + count; pair++)
        largest = real_max(largest, satisfy(&pair->normal, REAL_ZERO, no_limit, motion));
    for (struct pair *pair = pairs; pair < pairs + count; pair++) {
        const real grip = real_mul(friction, pair->normal.impulse);
        largest = real_max(largest, satisfy(&pair->friction, real_neg(grip), grip, motion));
    }
    return largest;
}

void impulses_apply(const struct world *world, const struct solid *solid,
                    const struct contact_list *contacts, real time, struct motion *motion,
                    struct touch *touch)
{
    struct pair pairs[MAX_CONTACTS];
    for (int i = 0; i < contacts->count; i++)
        pairs[i] = prepare(world, solid, &contacts->items[i], time, motion, touch);
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (real_less(solve_round(pairs, contacts->count, solid->friction, motion), SETTLED))
            break;
    for (int i = 0; i < contacts->count; i++)
        touch->pushed = touch->pushed || real_positive(pairs[i].normal.impulse);
}
