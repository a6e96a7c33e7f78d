/* Sine and cosine in integers: the same on every machine, and exact at each quarter turn. */
#ifndef LIB_BASE_TRIG_H
#define LIB_BASE_TRIG_H

#include <stdint.h>

#define TRIG_ONE (INT64_C(1) << 30)

/* Scaled by TRIG_ONE, and right to a millionth. */
struct sincos {
    int64_t sine, cosine;
};

/* A whole turn is 2^32. */
struct sincos trig_sincos(uint32_t phase);

/* The phase of `step` out of `steps` to a turn. */
static inline uint32_t trig_phase(int step, int steps)
{
    return (uint32_t)(((uint64_t)step << 32) / (uint64_t)steps);
}

#endif
