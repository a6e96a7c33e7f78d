#include "simulate/group/islands.h"

/* The whole field widths that bring `other` nearest to `own`. */
static int shift_towards(const struct scene *scene, const struct moving_body *own,
                         const struct moving_body *other)
{
    if (scene->walled)
        return 0;
    const int apart = real_floor(real_sub(other->motion.position.x, own->motion.position.x));
    return wrapped_difference(apart, 0, scene->field.width) - apart;
}

/* Moves the bodies from `end` on that are within `range` of `own` to `end`. Returns the new end. */
static int join_neighbours(const struct scene *scene, const struct moving_body *own, real range,
                           struct trajectory **list, int end, int count)
{
    for (int i = end; i < count; i++) {
        struct trajectory *other = list[i];
        const int shift = shift_towards(scene, own, &other->body);
        struct vec apart = vec_sub(other->body.motion.position, own->motion.position);
        apart.x = real_add(apart.x, real_int(shift));
        if (!bodies_are_near(own, &other->body, apart, range))
            continue;
        trajectory_shift(other, shift);
        other->body.island = own->island;
        list[i] = list[end];
        list[end++] = other;
    }
    return end;
}

void islands_find(const struct world *world, struct trajectory **list, int count, real skin)
{
    /* A hit can pass the fastest body's speed on to any other within the frame. */
    real travel = REAL_ZERO;
    for (int i = 0; i < count; i++)
        travel = real_max(travel, body_travel(world, &list[i]->body));
    const real range = real_add(skin, real_add(travel, travel));

    for (int i = 0, end = 0; i < count; i++) {
        if (i == end)
            list[end++]->body.island = i;
        end = join_neighbours(world->terrain.scene, &list[i]->body, range, list, end, count);
    }
}
