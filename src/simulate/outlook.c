#include "simulate/outlook.h"

#include "simulate/gap.h"

enum { HORIZON = 8 }; /* frames */

/* All that the body can cover before the horizon. */
static struct area swept_area(const struct motion *motion, real gravity, real reach)
{
    const real time = frames_time(HORIZON);
    const struct vec from = motion->position, to = motion_after(motion, gravity, time).position;
    const real highest = real_add(from.y, real_mul(motion->velocity.y, time));
    return (struct area){
        real_sub(real_min(from.x, to.x), reach), real_sub(real_min(from.y, highest), reach),
        real_add(real_max(from.x, to.x), reach), real_add(real_max(from.y, to.y), reach)};
}

/* How many frames, up to `most`, pass before the body can have used up `room` along `normal`. */
static int frames_within(real room, struct vec normal, const struct motion *motion, real gravity,
                         real swing, int most)
{
    const real pull =
        real_mul(real_max(real_neg(real_mul(gravity, normal.y)), REAL_ZERO), ONE_FRAME);
    real closing = real_add(real_sub(swing, vec_dot(motion->velocity, normal)), real_half(pull));
    real left = real_mul(room, real_int(FRAMES_PER_BEAT));
    int frames = 0;
    for (; frames < most && real_positive(left); frames++) {
        left = real_sub(left, closing);
        closing = real_add(closing, pull);
        if (!real_positive(left))
            break;
    }
    return frames;
}

struct outlook outlook_from(struct world *world, struct solid *solid, const struct motion *motion,
                            real skin)
{
    struct outlook outlook = {HORIZON, REAL_ZERO};
    const real swing = real_mul(real_abs(motion->spin), solid->sweep);
    const struct area swept = swept_area(motion, world->gravity, real_add(solid->radius, skin));
    terrain_find(&world->terrain, swept, &world->near);
    for (int i = 0; i < world->near.count; i++) {
        const struct area block = area_from(block_area(&world->near.items[i]), motion->position);
        solid_turn(solid, motion->angle);
        for (int j = 0; j < solid->piece_count; j++) {
            const struct gap gap = gap_measure(&solid->pieces[j], solid->radius, &block);
            outlook.depth = real_max(outlook.depth, real_neg(gap.width));
            outlook.free_frames = frames_within(real_sub(gap.width, skin), gap.normal, motion,
                                                world->gravity, swing, outlook.free_frames);
        }
    }
    return outlook;
}
