/* Small arithmetic that gives the same answer on every compiler and processor. */
#ifndef LIB_BASE_NUMBERS_H
#define LIB_BASE_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int least, int most)
{
    return int_max(least, int_min(value, most));
}

/* Divisors are positive. */
static inline int64_t floor_div(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int64_t ceil_div(int64_t value, int64_t divisor)
{
    return -floor_div(-value, divisor);
}

static inline int64_t round_div(int64_t value, int64_t divisor)
{
    return floor_div(2 * value + divisor, 2 * divisor);
}

/* Many processors divide several times faster in 32 bits. */
static inline int floor_mod(int64_t value, int divisor)
{
    const int rest = value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value % divisor
                                                              : (int)(value % divisor);
    return rest < 0 ? rest + divisor : rest;
}

/* to - from, by the shorter way round a circle of that length. */
static inline int wrapped_difference(int to, int from, int circle)
{
    return floor_mod((int64_t)to - from + circle / 2, circle) - circle / 2;
}

/* And small enough for an int64_t. */
static inline bool is_whole_number(double value)
{
    return value > (double)INT64_MIN && value < -(double)INT64_MIN &&
           value == (double)(int64_t)value;
}

/* The integer nearest to value * scale: the one way from a scene's numbers into integers. */
static inline int64_t scaled(double value, int scale)
{
    volatile double product = value * scale; /* stored, so neither fused nor kept wide */
    volatile double shifted = product < 0 ? product - 0.5 : product + 0.5;
    return (int64_t)shifted;
}

#endif
