#include "lib/base/trig.h"

#define QUARTER_TURN (UINT32_C(1) << 30)
#define HALF_PI INT64_C(1686629713) /* scaled by TRIG_ONE */

/* Nothing here is negative, and unsigned division by a power of two is one instruction. */
static uint64_t times(uint64_t a, uint64_t b)
{
    return a * b / TRIG_ONE;
}

/* Taylor's series, up to an eighth of a turn. */
static struct sincos near_zero(uint32_t phase)
{
    const uint64_t one = TRIG_ONE;
    const uint64_t x = times(phase, HALF_PI), x2 = times(x, x), x4 = times(x2, x2);
    const uint64_t sine = one - times(x2, one / 6) + times(x4, one / 120 - times(x2, one / 5040));
    const uint64_t cosine =
        one - x2 / 2 + times(x4, one / 24 - times(x2, one / 720) + times(x4, one / 40320));
    return (struct sincos){(int64_t)times(x, sine), (int64_t)cosine};
}

static struct sincos in_first_quadrant(uint32_t phase)
{
    if (phase <= QUARTER_TURN / 2)
        return near_zero(phase);
    const struct sincos rest = near_zero(QUARTER_TURN - phase);
    return (struct sincos){rest.cosine, rest.sine};
}

struct sincos trig_sincos(uint32_t phase)
{
    const struct sincos first = in_first_quadrant(phase % QUARTER_TURN);
    switch (phase / QUARTER_TURN) {
    case 0:
        return first;
    case 1:
        return (struct sincos){first.cosine, -first.sine};
    case 2:
        return (struct sincos){-first.sine, -first.cosine};
    default:
        return (struct sincos){-first.cosine, first.sine};
    }
}
