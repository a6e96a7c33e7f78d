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

static void set_edge(struct facing *facing, const struct gap *gap, struct vec near, struct vec far)
{
    const real rise = real_abs(vec_dot(gap->normal, vec_sub(far, near)));
    facing->edge[0] = (struct contact){near, gap->normal, gap->width};
    facing->edge[1] = (struct contact){far, gap->normal, real_add(gap->width, rise)};
    facing->end_count = 2;
}

/* The block's side that faces along `normal`, from its leading corner. */
static void block_side(const struct area *block, struct vec normal, struct vec ends[2])
{
    const struct vec near = area_corner_against(block, vec_neg(normal));
    const bool upright = real_less(real_abs(normal.y), real_abs(normal.x));
    ends[0] = ends[1] = near;
    if (upright)
        ends[1].y = real_sub(real_add(block->top, block->bottom), near.y);
    else
        ends[1].x = real_sub(real_add(block->left, block->right), near.x);
}

/* The piece's edge that faces against `normal`, from its leading corner. */
static void piece_edge(const struct piece *piece, struct vec normal, struct vec ends[2])
{
    int near = 0;
    real least = vec_dot(normal, piece->corners[0]);
    for (int i = 1; i < piece->count; i++) {
        const real height = vec_dot(normal, piece->corners[i]);
        near = real_less(height, least) ? i : near;
        least = real_min(least, height);
    }
    const int before = near > 0 ? near - 1 : piece->count - 1;
    const int after = near + 1 < piece->count ? near + 1 : 0;
    const bool onward =
        real_less(vec_dot(normal, piece->normals[near]), vec_dot(normal, piece->normals[before]));
    ends[0] = piece->corners[near];
    ends[1] = piece->corners[onward ? after : before];
}

struct facing gap_facing(const struct gap *gap, const struct piece *piece, real radius,
                         const struct area *block)
{
    struct facing facing;
    if (piece->count == 0) {
        const struct vec arm = vec_scale(gap->normal, real_neg(radius));
        return (struct facing){.edge = {{arm, gap->normal, gap->width}}, .end_count = 1};
    }
    struct vec edge[2];
    if (gap->face == NO_FACE) {
        block_side(block, gap->normal, facing.face);
        piece_edge(piece, gap->normal, edge);
    } else {
        facing.face[0] = piece->corners[gap->face];
        facing.face[1] = piece->corners[gap->face + 1 < piece->count ? gap->face + 1 : 0];
        block_side(block, gap->normal, edge);
    }
    set_edge(&facing, gap, edge[0], edge[1]);
    return facing;
}
