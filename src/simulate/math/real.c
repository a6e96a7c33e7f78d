#include "simulate/math/real.h"

#ifdef REAL_SHADOW
#include <math.h>
#endif

#include "lib/base/trig.h"

/* A power of two that is no less than the root, and less than twice it. */
static uint64_t root_estimate(uint64_t square)
{
    uint64_t estimate = 2;
    for (unsigned bits = 16; bits > 0; bits /= 2)
        if (square >> 2 * bits) {
            square >>= 2 * bits;
            estimate <<= bits;
        }
    return estimate;
}

real real_sqrt(real a)
{
    if (a.raw <= 0)
        return REAL_ZERO;
    const uint64_t square = (uint64_t)(a.raw * REAL_ONE);
    /* From above, Newton's steps fall until they reach the root. */
    uint64_t root = root_estimate(square);
    for (uint64_t next; (next = (root + square / root) / 2) < root;)
        root = next;
    return REAL((int64_t)root, sqrt(fabs(a.shadow)));
}

static int64_t from_trig(int64_t fine)
{
    return without_fraction(fine * (REAL_ONE * REAL_ONE / TRIG_ONE) + REAL_ONE / 2);
}

void real_sincos(real radians, real *sine, real *cosine)
{
    const int64_t phase = radians.raw * (REAL_ONE * PI_DENOMINATOR) / (2 * PI_NUMERATOR);
    const struct sincos fine = trig_sincos((uint32_t)phase);
    *sine = REAL(from_trig(fine.sine), sin(radians.shadow));
    *cosine = REAL(from_trig(fine.cosine), cos(radians.shadow));
}

double real_drift(real a)
{
#ifdef REAL_SHADOW
    return fabs((double)a.raw / REAL_ONE - a.shadow);
#else
    (void)a;
    return 0;
#endif
}
