/* Between the scene's units (seconds and degrees) and the engines' (see kinematics.h). */
#ifndef SIMULATE_MATH_UNITS_H
#define SIMULATE_MATH_UNITS_H

#include "lib/scene/scene.h"
#include "lib/show/fall.h"
#include "simulate/math/kinematics.h"

enum { THOUSANDTHS = 1000, HUNDREDTHS = 100, HALF_TURN_DEGREES = 180 };

static inline real speed_from_scene(const struct field *field, int64_t thousandths)
{
    return real_ratio(thousandths * FRAMES_PER_TIME_UNIT, field->frames_per_1000_seconds);
}

/* In hundredths of a pixel a second. */
static inline int32_t speed_to_scene(const struct field *field, real speed)
{
    return real_round(speed, field->frames_per_1000_seconds,
                      FRAMES_PER_TIME_UNIT * THOUSANDTHS / HUNDREDTHS);
}

static inline real gravity_from_scene(const struct scene *scene)
{
    const int64_t rate = scene->field.frames_per_1000_seconds;
    return real_ratio(scaled(scene->gravity, THOUSANDTHS) * FRAMES_PER_TIME_UNIT *
                          FRAMES_PER_TIME_UNIT * THOUSANDTHS,
                      rate * rate);
}

static inline real radians_from_degrees(int64_t dividend, int64_t divisor)
{
    return real_ratio(dividend * PI_NUMERATOR, divisor * HALF_TURN_DEGREES * PI_DENOMINATOR);
}

static inline struct kinematics kinematics_from_drop(const struct field *field,
                                                     const struct drop *drop)
{
    return (struct kinematics){
        {real_ratio(scaled(drop->x, THOUSANDTHS), THOUSANDTHS),
         real_ratio(scaled(drop->y, THOUSANDTHS), THOUSANDTHS)},
        {speed_from_scene(field, scaled(drop->vx, THOUSANDTHS)),
         speed_from_scene(field, scaled(drop->vy, THOUSANDTHS))},
        radians_from_degrees(scaled(drop->angle, THOUSANDTHS), THOUSANDTHS),
        radians_from_degrees(scaled(drop->spin, THOUSANDTHS) * FRAMES_PER_TIME_UNIT,
                             field->frames_per_1000_seconds)};
}

static inline struct pose pose_from_kinematics(const struct kinematics *motion)
{
    return (struct pose){
        real_round(motion->position.x, HUNDREDTHS, 1),
        real_round(motion->position.y, HUNDREDTHS, 1),
        real_round(motion->angle, HUNDREDTHS * HALF_TURN_DEGREES * PI_DENOMINATOR, PI_NUMERATOR)};
}

#endif
