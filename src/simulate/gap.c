#include "simulate/gap.h"

static void widen(struct gap *gap, real width, int x, int y)
{
    if (real_less(gap->width, width))
        *gap = (struct gap){width, {real_int(x), real_int(y)}, NO_FACE};
}

static struct gap gap_from_sides(const struct area *bounds, const struct area *block)
{
    struct gap gap = {real_sub(block->top, bounds->bottom), {REAL_ZERO, real_int(-1)}, NO_FACE};
    widen(&gap, real_sub(bounds->top, block->bottom), 0, 1);
    widen(&gap, real_sub(block->left, bounds->right), -1, 0);
    widen(&gap, real_sub(bounds->left, block->right), 1, 0);
    return gap;
}

struct gap gap_measure(const struct piece *piece, real radius, const struct area *block)
{
    struct gap gap = gap_from_sides(&piece->bounds, block);
    if (piece->count == 0) {
        const struct vec away = vec_neg(area_nearest(block, (struct vec){0}));
        const bool off_corner = real_positive(real_abs(real_mul(away.x, away.y)));
        if (off_corner) {
            const real distance = vec_length(away);
            gap = (struct gap){real_sub(distance, radius), vec_divide(away, distance), NO_FACE};
        }
    }
    for (int i = 0; i < piece->count; i++) {
        const struct vec normal = piece->normals[i];
        const real width =
            real_sub(vec_dot(normal, area_corner_against(block, normal)), piece->offsets[i]);
        if (real_less(gap.width, width))
            gap = (struct gap){width, vec_neg(normal), i};
    }
    return gap;
}
