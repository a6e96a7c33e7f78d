/* Plane vectors of reals. y grows down, so a positive turn is clockwise on screen. */
#ifndef SIMULATE_MATH_VEC_H
#define SIMULATE_MATH_VEC_H

#include "simulate/math/real.h"

struct vec {
    real x, y;
};

/* A rectangle whose sides lie along the axes. */
struct area {
    real left, top, right, bottom;
};

static inline struct vec vec_add(struct vec a, struct vec b)
{
    return (struct vec){real_add(a.x, b.x), real_add(a.y, b.y)};
}

static inline struct vec vec_sub(struct vec a, struct vec b)
{
    return (struct vec){real_sub(a.x, b.x), real_sub(a.y, b.y)};
}

static inline struct vec vec_neg(struct vec a)
{
    return (struct vec){real_neg(a.x), real_neg(a.y)};
}

static inline struct vec vec_scale(struct vec a, real factor)
{
    return (struct vec){real_mul(a.x, factor), real_mul(a.y, factor)};
}

static inline real vec_dot(struct vec a, struct vec b)
{
    return real_mul_sum(a.x, b.x, a.y, b.y);
}

static inline real vec_cross(struct vec a, struct vec b)
{
    return real_mul_sum(a.x, b.y, real_neg(a.y), b.x);
}

static inline struct vec vec_quarter_turn(struct vec a)
{
    return (struct vec){real_neg(a.y), a.x};
}

/* `turn` is the cosine and the sine. */
static inline struct vec vec_turn(struct vec a, struct vec turn)
{
    return (struct vec){real_mul_sum(a.x, turn.x, real_neg(a.y), turn.y),
                        real_mul_sum(a.x, turn.y, a.y, turn.x)};
}

static inline real vec_length(struct vec a)
{
    return real_sqrt(vec_dot(a, a));
}

/* At least the length and at most an eighth more, without a root. */
static inline real vec_length_bound(struct vec a)
{
    const real x = real_abs(a.x), y = real_abs(a.y);
    return real_add(real_max(x, y), real_half(real_min(x, y)));
}

static inline struct vec vec_divide(struct vec a, real divisor)
{
    return (struct vec){real_div(a.x, divisor), real_div(a.y, divisor)};
}

static inline struct area area_around(struct vec centre, real reach)
{
    return (struct area){real_sub(centre.x, reach), real_sub(centre.y, reach),
                         real_add(centre.x, reach), real_add(centre.y, reach)};
}

static inline struct area area_from(struct area area, struct vec origin)
{
    return (struct area){real_sub(area.left, origin.x), real_sub(area.top, origin.y),
                         real_sub(area.right, origin.x), real_sub(area.bottom, origin.y)};
}

/* The corner that lies furthest against `direction`. */
static inline struct vec area_corner_against(const struct area *area, struct vec direction)
{
    return (struct vec){real_positive(direction.x) ? area->left : area->right,
                        real_positive(direction.y) ? area->top : area->bottom};
}

static inline struct vec area_nearest(const struct area *area, struct vec point)
{
    return (struct vec){real_clamp(point.x, area->left, area->right),
                        real_clamp(point.y, area->top, area->bottom)};
}

#endif
