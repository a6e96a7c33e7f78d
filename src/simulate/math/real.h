/*
 * Fixed-point numbers: 16 fractional bits in 64.
 *
 * The struct keeps C's operators away from them. Products round to the nearest, and quotients
 * toward zero, both in ways that C defines. A product, a dividend or the operand of a root must
 * stay below 2^31.
 *
 * With -DREAL_SHADOW each carries a double through the same sums. Comparisons never look at it.
 */
#ifndef SIMULATE_MATH_REAL_H
#define SIMULATE_MATH_REAL_H

#include <stdbool.h>
#include <stdint.h>

#include "lib/base/numbers.h"

#define FRACTION_BITS 16
#define REAL_ONE (INT64_C(1) << FRACTION_BITS)

/* The engine's value of pi. It serves for every angle, so degrees come back as they went in. */
enum { PI_NUMERATOR = 355, PI_DENOMINATOR = 113 };

typedef struct {
    int64_t raw;
#ifdef REAL_SHADOW
    double shadow;
#endif
} real;

#ifdef REAL_SHADOW
#define REAL(raw, shadow) ((real){(raw), (shadow)})
#else
#define REAL(raw, shadow) ((real){(raw)})
#endif

#define REAL_ZERO REAL(0, 0)

/* Divides by REAL_ONE, rounding down. Nothing negative is shifted, yet it is one instruction. */
static inline int64_t without_fraction(int64_t raw)
{
    return raw < 0 ? ~(~raw >> FRACTION_BITS) : raw >> FRACTION_BITS;
}

static inline real real_int(int64_t whole)
{
    return REAL(whole * REAL_ONE, (double)whole);
}

/* The quotient, rounded to the nearest real. The divisor is positive. */
static inline real real_ratio(int64_t dividend, int64_t divisor)
{
    const int64_t half = dividend < 0 ? -(divisor / 2) : divisor / 2;
    return REAL((dividend * REAL_ONE + half) / divisor, (double)dividend / (double)divisor);
}

static inline real real_add(real a, real b)
{
    return REAL(a.raw + b.raw, a.shadow + b.shadow);
}

static inline real real_sub(real a, real b)
{
    return REAL(a.raw - b.raw, a.shadow - b.shadow);
}

static inline real real_neg(real a)
{
    return REAL(-a.raw, -a.shadow);
}

static inline real real_half(real a)
{
    return REAL(a.raw / 2, a.shadow / 2);
}

static inline real real_mul(real a, real b)
{
    return REAL(without_fraction(a.raw * b.raw + REAL_ONE / 2), a.shadow * b.shadow);
}

/* a * b + c * d, rounded once. */
static inline real real_mul_sum(real a, real b, real c, real d)
{
    return REAL(without_fraction(a.raw * b.raw + c.raw * d.raw + REAL_ONE / 2),
                a.shadow * b.shadow + c.shadow * d.shadow);
}

static inline real real_div(real a, real b)
{
    return REAL(a.raw * REAL_ONE / b.raw, a.shadow / b.shadow);
}

static inline bool real_less(real a, real b)
{
    return a.raw < b.raw;
}

static inline bool real_positive(real a)
{
    return a.raw > 0;
}

static inline real real_min(real a, real b)
{
    return real_less(b, a) ? b : a;
}

static inline real real_max(real a, real b)
{
    return real_less(a, b) ? b : a;
}

static inline real real_clamp(real a, real least, real most)
{
    return real_max(least, real_min(a, most));
}

static inline real real_abs(real a)
{
    return a.raw < 0 ? real_neg(a) : a;
}

static inline int real_floor(real a)
{
    return (int)without_fraction(a.raw);
}

/* The integer nearest to a * times / over. */
static inline int32_t real_round(real a, int64_t times, int64_t over)
{
    return (int32_t)without_fraction(a.raw * times / over + REAL_ONE / 2);
}

/* Rounds down; 0 for a negative number. */
real real_sqrt(real a);
void real_sincos(real radians, real *sine, real *cosine);

/* How far the number is from its shadow: 0 if it has none. */
double real_drift(real a);

#endif
