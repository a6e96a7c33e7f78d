/* Results are written a member at a time: copying a struct that was just built stalls the
 * processor. */
#include "simulate/geometry/gap.h"

/* The block's four sides as axes. */
static void measure_from_sides(const struct area *bounds, const struct area *block, struct gap *gap)
{
    const real above = real_sub(block->top, bounds->bottom),
               below = real_sub(bounds->top, block->bottom);
    const real left = real_sub(block->left, bounds->right),
               right = real_sub(bounds->left, block->right);
    const real across = real_max(left, right), down = real_max(above, below);
    const bool beside = real_less(down, across);
    gap->width = real_max(down, across);
    gap->normal.x = real_int(beside * (real_less(left, right) ? 1 : -1));
    gap->normal.y = real_int(!beside * (real_less(above, below) ? 1 : -1));
    gap->face = NO_FACE;
}

static void measure_from_faces(const struct piece *piece, const struct area *block, struct gap *gap)
{
    real widest = gap->width;
    int face = NO_FACE;
    for (int i = 0; i < piece->count; i++) {
        const struct vec normal = piece->normals[i];
        const real width =
            real_sub(vec_dot(normal, area_corner_against(block, normal)), piece->offsets[i]);
        face = real_less(widest, width) ? i : face;
        widest = real_max(widest, width);
    }
    if (face == NO_FACE)
        return;
    gap->width = widest;
    gap->normal = vec_neg(piece->normals[face]);
    gap->face = face;
}

static void measure_from_corner(real radius, const struct area *block, struct gap *gap)
{
    const struct vec away = vec_neg(area_nearest(block, (struct vec){0}));
    if (!real_positive(real_abs(real_mul(away.x, away.y))))
        return;
    const real distance = vec_length(away);
    gap->width = real_sub(distance, radius);
    gap->normal = vec_divide(away, distance);
}

void gap_measure(const struct piece *piece, real radius, const struct area *block, struct gap *gap)
{
    measure_from_sides(&piece->bounds, block, gap);
    if (piece->count > 0)
        measure_from_faces(piece, block, gap);
    else
        measure_from_corner(radius, block, gap);
}

/* The block's side that faces along `normal`, from its leading corner. */
static void block_side(const struct area *block, struct vec normal, struct vec ends[2])
{
    const struct vec near = area_corner_against(block, vec_neg(normal));
    const struct vec opposite = {real_sub(real_add(block->left, block->right), near.x),
                                 real_sub(real_add(block->top, block->bottom), near.y)};
    const bool upright = real_less(real_abs(normal.y), real_abs(normal.x));
    ends[0] = near;
    ends[1].x = upright ? near.x : opposite.x;
    ends[1].y = upright ? opposite.y : near.y;
}

void piece_edge(const struct piece *piece, struct vec normal, struct vec ends[2])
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

void gap_facing(const struct gap *gap, const struct piece *piece, real radius,
                const struct area *block, struct facing *facing)
{
    facing->widths[0] = gap->width;
    facing->end_count = piece->count > 0 ? 2 : 1;
    if (piece->count == 0) {
        facing->edge[0] = vec_scale(gap->normal, real_neg(radius));
        return;
    }
    if (gap->face == NO_FACE) {
        block_side(block, gap->normal, facing->face);
        piece_edge(piece, gap->normal, facing->edge);
    } else {
        facing->face[0] = piece->corners[gap->face];
        facing->face[1] = piece->corners[gap->face + 1 < piece->count ? gap->face + 1 : 0];
        block_side(block, gap->normal, facing->edge);
    }
    const real rise = vec_dot(gap->normal, vec_sub(facing->edge[1], facing->edge[0]));
    facing->widths[1] = real_add(gap->width, real_abs(rise));
}
