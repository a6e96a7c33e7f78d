/*
 * A body's state, and its free flight.
 *
 * Lengths are pixels and angles radians. The unit of time is 16 video frames: a frame is then an
 * exact number, and gravity is large enough for 16 fractional bits to hold it well.
 */
#ifndef SIMULATE_MATH_KINEMATICS_H
#define SIMULATE_MATH_KINEMATICS_H

#include "simulate/math/vec.h"

enum { FRAMES_PER_TIME_UNIT = 16 };

#define ONE_FRAME frames_time(1)

struct kinematics {
    struct vec position, velocity;
    real angle, spin;
};

static inline real frames_time(int frames)
{
    return REAL(frames * (REAL_ONE / FRAMES_PER_TIME_UNIT), (double)frames / FRAMES_PER_TIME_UNIT);
}

/* On the exact parabola. */
static inline struct kinematics kinematics_after(const struct kinematics *start, real gravity,
                                                 real time)
{
    const real gain = real_mul(gravity, time);
    const struct vec mean = {start->velocity.x, real_add(start->velocity.y, real_half(gain))};
    return (struct kinematics){vec_add(start->position, vec_scale(mean, time)),
                               {start->velocity.x, real_add(start->velocity.y, gain)},
                               real_add(start->angle, real_mul(start->spin, time)),
                               start->spin};
}

/* The speed along `direction` of the body's point at `arm` from its centre. */
static inline real kinematics_speed_at(const struct kinematics *motion, struct vec arm,
                                       struct vec direction)
{
    return real_add(vec_dot(motion->velocity, direction),
                    real_mul(motion->spin, vec_cross(arm, direction)));
}

/* No point within `radius` of the centre moves faster during the next frame of flight. */
static inline real kinematics_top_speed(const struct kinematics *motion, real gravity, real radius)
{
    return real_add(vec_length_bound(motion->velocity),
                    real_mul_sum(real_abs(motion->spin), radius, gravity, ONE_FRAME));
}

#endif
