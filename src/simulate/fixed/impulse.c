/* Sequential impulses: each contact in turn is put right, until none needs to change. */
#include "simulate/fixed/impulse.h"

#include "lib/base/memory.h"

enum { MAX_ROUNDS = 24 };

#define SETTLED real_ratio(1, 128) /* pixels a time unit */

/* One direction of one contact. An impulse is counted as the change in the first body's speed. */
struct constraint {
    struct vec direction;
    real lever, other_lever;         /* each body's arm across that direction */
    real spin_gain, other_spin_gain; /* from a unit impulse */
    real mass;                       /* the impulse that changes the relative speed by 1 */
    real target;                     /* for that speed */
    real impulse;                    /* so far */
};

/* One contact. */
struct solver_row {
    struct moving_body *body, *other; /* `other` is NULL for a block */
    real mass_ratio;                  /* the body's over the other's */
    real friction;
    struct constraint normal, tangent;
};

static inline void constrain(const struct solver_row *row, const struct contact_set *set,
                             const struct contact_point *point, struct vec direction,
                             struct constraint *constraint)
{
    const real lever = vec_cross(point->arm, direction);
    const real spin_gain = real_div(lever, row->body->solid.inertia);
    real response = real_add(real_int(1), real_mul(lever, spin_gain));
    *constraint =
        (struct constraint){.direction = direction, .lever = lever, .spin_gain = spin_gain};
    if (row->other) {
        const real other_lever = vec_cross(contact_other_arm(set, point), direction);
        const real other_gain =
            real_div(real_mul(other_lever, row->mass_ratio), row->other->solid.inertia);
        constraint->other_lever = other_lever;
        constraint->other_spin_gain = other_gain;
        response = real_add(response, real_add(row->mass_ratio, real_mul(other_lever, other_gain)));
    }
    constraint->mass = real_div(real_int(1), response);
}

static inline real speed_along(const struct kinematics *motion, struct vec direction, real lever)
{
    return real_add(vec_dot(motion->velocity, direction), real_mul(motion->spin, lever));
}

static inline real relative_speed(const struct solver_row *row, const struct constraint *constraint)
{
    const real own = speed_along(&row->body->motion, constraint->direction, constraint->lever);
    if (!row->other)
        return own;
    return real_sub(
        own, speed_along(&row->other->motion, constraint->direction, constraint->other_lever));
}

/* Brings the point to its target speed, as far as the limits allow. Returns the change's size. */
static inline real satisfy(const struct solver_row *row, struct constraint *constraint, real least,
                           real most)
{
    const real lack = real_sub(constraint->target, relative_speed(row, constraint));
    const real total =
        real_clamp(real_add(constraint->impulse, real_mul(lack, constraint->mass)), least, most);
    const real change = real_sub(total, constraint->impulse);
    const struct vec push = vec_scale(constraint->direction, change);
    struct kinematics *motion = &row->body->motion;
    constraint->impulse = total;
    motion->velocity = vec_add(motion->velocity, push);
    motion->spin = real_add(motion->spin, real_mul(constraint->spin_gain, change));
    if (row->other) {
        motion = &row->other->motion;
        motion->velocity = vec_sub(motion->velocity, vec_scale(push, row->mass_ratio));
        motion->spin = real_sub(motion->spin, real_mul(constraint->other_spin_gain, change));
    }
    return real_abs(change);
}

/* Two materials mix as in Box2D. Returns the restitution. */
static real set_materials(struct solver_row *row)
{
    const struct solid *own = &row->body->solid;
    row->friction = own->friction;
    if (!row->other)
        return own->restitution;
    row->mass_ratio = real_div(row->body->mass, row->other->mass);
    row->friction = real_sqrt(real_mul(own->friction, row->other->solid.friction));
    return real_max(own->restitution, row->other->solid.restitution);
}

static void prepare(struct world *world, const struct contact_set *set,
                    const struct contact_point *point, real time, struct solver_row *row)
{
    row->body = set->body;
    row->other = set->other;
    const real restitution = set_materials(row);
    constrain(row, set, point, point->normal, &row->normal);
    constrain(row, set, point, vec_quarter_turn(point->normal), &row->tangent);
    const real approach = real_neg(relative_speed(row, &row->normal));
    if (row->other) {
        world_note_approach(world, row->body->index, row->other->index, approach);
    } else {
        /* With these targets the point's mean speed over the coming time is zero. */
        const real mean_gain = real_half(real_mul(world->gravity, time));
        row->normal.target = real_neg(real_mul(mean_gain, row->normal.direction.y));
        row->tangent.target = real_neg(real_mul(mean_gain, row->tangent.direction.y));
        row->body->approach = real_max(row->body->approach, approach);
    }
    if (real_less(world->least_impact, approach)) {
        row->normal.target = real_max(row->normal.target, real_mul(approach, restitution));
        row->tangent.target = REAL_ZERO;
    }
}

/* Returns the largest change. */
static real solve_round(struct solver_row *rows, int count)
{
    const real no_limit = real_int(1 << 20);
    real largest = REAL_ZERO;
    for (struct solver_row *row = rows; row < rows + count; row++)
        largest = real_max(largest, satisfy(row, &row->normal, REAL_ZERO, no_limit));
    for (struct solver_row *row = rows; row < rows + count; row++) {
        const real grip = real_mul(row->friction, row->normal.impulse);
        largest = real_max(largest, satisfy(row, &row->tangent, real_neg(grip), grip));
    }
    return largest;
}

/* Returns how many rows there are. */
static int prepare_rows(struct impulse_solver *solver, struct world *world,
                        const struct contact_sets *sets, real time)
{
    int count = 0;
    for (const struct contact_set *set = sets->items; set < sets->items + sets->count; set++) {
        if (count + set->touching.count > solver->capacity) {
            solver->capacity = 2 * solver->capacity + MAX_CONTACTS;
            solver->rows =
                memory_resize(solver->rows, (size_t)solver->capacity, sizeof *solver->rows);
        }
        for (int i = 0; i < set->touching.count; i++)
            prepare(world, set, &set->touching.items[i], time, &solver->rows[count++]);
    }
    return count;
}

void impulses_apply(struct impulse_solver *solver, struct world *world,
                    const struct contact_sets *sets, real time)
{
    const int count = prepare_rows(solver, world, sets, time);
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (real_less(solve_round(solver->rows, count), SETTLED))
            break;
    for (const struct solver_row *row = solver->rows; row < solver->rows + count; row++)
        if (real_positive(row->normal.impulse)) {
            row->body->pushed = true;
            if (row->other)
                row->other->pushed = true;
        }
}
