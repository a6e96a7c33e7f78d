#include "simulate/world.h"

#include "lib/base/memory.h"

void world_note_approach(struct world *world, int one, int other, real approach)
{
    const struct collision noted = {int_min(one, other), int_max(one, other), approach};
    if (!real_less(world->least_impact, approach))
        return;
    for (int i = 0; i < world->collision_count; i++) {
        struct collision *known = &world->collisions[i];
        if (known->first == noted.first && known->second == noted.second) {
            known->approach = real_max(known->approach, approach);
            return;
        }
    }
    world->collisions =
        memory_resize(world->collisions, (size_t)world->collision_count + 1, sizeof noted);
    world->collisions[world->collision_count++] = noted;
}

bool bodies_are_near(const struct moving_body *own, const struct moving_body *other,
                     struct vec apart, real range)
{
    const real reach = real_add(real_add(own->solid.radius, other->solid.radius), range);
    /* The first test keeps the squares within range. */
    return real_less(real_max(real_abs(apart.x), real_abs(apart.y)), reach) &&
           real_less(vec_dot(apart, apart), real_mul(reach, reach));
}

void bodies_visit_gaps(struct moving_body *own, struct moving_body *other, real range,
                       gap_visitor *visit, void *context)
{
    const struct vec apart = vec_sub(other->motion.position, own->motion.position);
    if (!bodies_are_near(own, other, apart, range))
        return;
    solid_turn(&own->solid, own->motion.angle);
    solid_turn(&other->solid, other->motion.angle);
    for (int i = 0; i < own->solid.piece_count; i++)
        for (int j = 0; j < other->solid.piece_count; j++) {
            const struct placed_piece a = {.piece = &own->solid.pieces[i],
                                           .radius = own->solid.radius};
            const struct placed_piece b = {&other->solid.pieces[j], apart, other->solid.radius};
            struct gap gap;
            struct facing facing;
            if (!pieces_are_near(&a, &b, range))
                continue;
            gap_between(&a, &b, &gap, &facing);
            if (real_less(gap.width, range))
                visit(context, &gap, &facing);
        }
}

static void keep_narrowest(void *context, const struct gap *gap, const struct facing *facing)
{
    real *narrowest = context;
    (void)facing;
    *narrowest = real_min(*narrowest, gap->width);
}

real bodies_gap(struct moving_body *own, struct moving_body *other, real range)
{
    real narrowest = range;
    bodies_visit_gaps(own, other, range, keep_narrowest, &narrowest);
    return narrowest;
}
