#include "simulate/clearance.h"

#include "simulate/geometry/gap.h"

enum { HORIZON = 8 }; /* the frames that it looks ahead */

/* In radians a frame. In a faster turn, a far corner may become the nearest within a frame. */
#define MOST_TURN real_ratio(1, 4)

/* All that the body can cover before the horizon. */
static struct area swept_area(const struct kinematics *motion, real gravity, real reach)
{
    const real time = frames_time(HORIZON);
    const struct vec from = motion->position, to = kinematics_after(motion, gravity, time).position;
    const real highest = real_add(from.y, real_mul(motion->velocity.y, time));
    return (struct area){
        real_sub(real_min(from.x, to.x), reach), real_sub(real_min(from.y, highest), reach),
        real_add(real_max(from.x, to.x), reach), real_add(real_max(from.y, to.y), reach)};
}

/* What can close a gap besides the centre's velocity, in pixels a time unit. */
struct closing_speeds {
    real gravity_gain; /* in one frame */
    real swing;        /* the speed that turning gives any corner, at most */
};

/* How many frames, up to `most`, pass before the body can have used up `room` along `normal`. */
static int frames_within(real room, struct vec normal, const struct kinematics *motion,
                         const struct closing_speeds *speeds, int most)
{
    const real pull = real_mul(speeds->gravity_gain, real_max(real_neg(normal.y), REAL_ZERO));
    real closing =
        real_add(real_sub(speeds->swing, vec_dot(motion->velocity, normal)), real_half(pull));
    real left = real_mul(room, real_int(FRAMES_PER_TIME_UNIT));
    int frames = 0;
    if (!real_positive(room))
        return 0;
    for (int i = 0; i < HORIZON; i++) {
        left = real_sub(left, closing);
        closing = real_add(closing, pull);
        frames += real_positive(left);
    }
    return int_min(frames, most);
}

/* A finer test than frames_within: whether the nearest corners stay clear for one frame. */
static bool corners_stay_clear(const struct facing *facing, struct vec normal,
                               const struct kinematics *motion, const struct closing_speeds *speeds,
                               real skin)
{
    const real turn = real_mul(real_abs(motion->spin), ONE_FRAME);
    if (real_less(MOST_TURN, turn))
        return false;
    const real curving =
        real_mul(turn, real_add(real_half(speeds->swing), vec_length_bound(motion->velocity)));
    for (int end = 0; end < facing->end_count; end++) {
        const real closing = real_sub(real_add(curving, real_half(speeds->gravity_gain)),
                                      kinematics_speed_at(motion, facing->edge[end], normal));
        if (!real_less(real_mul(closing, ONE_FRAME),
                       real_max(real_sub(facing->widths[end], skin), REAL_ZERO)))
            return false;
    }
    return true;
}

struct clearance clearance_ahead(const struct world *world, struct moving_body *body, real skin)
{
    struct solid *solid = &body->solid;
    const struct kinematics *motion = &body->motion;
    struct clearance clearance = {HORIZON, REAL_ZERO};
    const struct block_list *near = blocks_near(
        &body->blocks, swept_area(motion, world->gravity, real_add(solid->radius, skin)));
    const struct closing_speeds speeds = {real_mul(world->gravity, ONE_FRAME),
                                          real_mul(real_abs(motion->spin), solid->sweep)};
    for (int i = 0; i < near->count; i++) {
        const struct area block = area_from(block_area(&near->items[i]), motion->position);
        solid_turn(solid, motion->angle);
        for (const struct piece *piece = solid->pieces; piece < solid->pieces + solid->piece_count;
             piece++) {
            struct gap gap;
            gap_measure(piece, solid->radius, &block, &gap);
            int frames = frames_within(real_sub(gap.width, skin), gap.normal, motion, &speeds,
                                       clearance.free_frames);
            if (frames == 0 && clearance.free_frames > 0 && real_positive(gap.width)) {
                struct facing facing;
                gap_facing(&gap, piece, solid->radius, &block, &facing);
                frames = corners_stay_clear(&facing, gap.normal, motion, &speeds, skin);
            }
            clearance.free_frames = frames;
            clearance.depth = real_max(clearance.depth, real_neg(gap.width));
        }
    }
    return clearance;
}
