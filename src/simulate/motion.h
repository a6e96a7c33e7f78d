/*
 * A body's state, and its free flight.
 *
 * Lengths are pixels and angles radians. Time is in beats of 16 video frames: a frame is then an
 * exact number, and gravity is large enough for 16 fractional bits to hold it well.
 */
#ifndef SIMULATE_MOTION_H
#define SIMULATE_MOTION_H

#include "simulate/vec.h"

enum { FRAMES_PER_BEAT = 16 };

#define ONE_FRAME frames_time(1)

struct motion {
    struct vec position, velocity;
    real angle, spin;
};

static inline real frames_time(int frames)
{
    return REAL(frames * (REAL_ONE / FRAMES_PER_BEAT), (double)frames / FRAMES_PER_BEAT);
}

/* On the exact parabola. */
static inline struct motion motion_after(const struct motion *start, real gravity, real time)
{
    const real gain = real_mul(gravity, time);
    const struct vec mean = {start->velocity.x, real_add(start->velocity.y, real_half(gain))};
    return (struct motion){vec_add(start->position, vec_scale(mean, time)),
                           {start->velocity.x, real_add(start->velocity.y, gain)},
                           real_add(start->angle, real_mul(start->spin, time)),
                           start->spin};
}

/* The speed along `direction` of the body's point at `arm` from its centre. */
static inline real motion_speed_at(const struct motion *motion, struct vec arm,
                                   struct vec direction)
{
    return real_add(vec_dot(motion->velocity, direction),
                    real_mul(motion->spin, vec_cross(arm, direction)));
}

/* No point within `radius` of the centre moves faster during the next frame of flight. */
static inline real motion_top_speed(const struct motion *motion, real gravity, real radius)
{
    return real_add(vec_length_bound(motion->velocity),
                    real_mul_sum(real_abs(motion->spin), radius, gravity, ONE_FRAME));
}

#endif
