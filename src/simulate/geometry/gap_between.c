/* The gap between pieces of two bodies. */
#include "simulate/geometry/gap.h"

bool pieces_are_near(const struct placed_piece *own, const struct placed_piece *other, real range)
{
    const struct area *a = &own->piece->bounds;
    const struct area b = area_from(other->piece->bounds, vec_sub(own->centre, other->centre));
    const real across = real_max(real_sub(a->left, b.right), real_sub(b.left, a->right));
    const real down = real_max(real_sub(a->top, b.bottom), real_sub(b.top, a->bottom));
    return real_less(real_max(across, down), range);
}

static struct vec corner_of(const struct placed_piece *placed, int corner)
{
    return vec_add(placed->centre, placed->piece->corners[corner % placed->piece->count]);
}

/* How far the nearest corner of `other`, or the centre of a circle, lies beyond that face. */
static real beyond_face(const struct placed_piece *polygon, int face,
                        const struct placed_piece *other)
{
    const struct vec normal = polygon->piece->normals[face];
    real nearest = REAL_ZERO;
    for (int i = 0; i < other->piece->count; i++) {
        const real height = vec_dot(normal, other->piece->corners[i]);
        nearest = i == 0 ? height : real_min(nearest, height);
    }
    const real centres = vec_dot(normal, vec_sub(other->centre, polygon->centre));
    return real_sub(real_add(centres, nearest), polygon->piece->offsets[face]);
}

/* The gap at the face of `polygon` that leaves the widest. Its normal points at `other`. */
static struct gap widest_face(const struct placed_piece *polygon, const struct placed_piece *other)
{
    struct gap widest = {.face = NO_FACE};
    for (int face = 0; face < polygon->piece->count; face++) {
        const real width = beyond_face(polygon, face, other);
        if (widest.face == NO_FACE || real_less(widest.width, width))
            widest = (struct gap){width, polygon->piece->normals[face], face};
    }
    return widest;
}

/* From one point to another. Two that coincide are parted upwards. */
static struct gap gap_of_points(struct vec from, struct vec to)
{
    const struct vec away = vec_sub(to, from);
    const real distance = vec_length(away);
    if (real_less(distance, real_ratio(1, 8)))
        return (struct gap){distance, {REAL_ZERO, real_int(-1)}, NO_FACE};
    return (struct gap){distance, vec_divide(away, distance), NO_FACE};
}

/* From any piece to the centre of a circle. */
static struct gap gap_to_centre(const struct placed_piece *from, const struct placed_piece *circle)
{
    if (from->piece->count == 0) {
        struct gap gap = gap_of_points(from->centre, circle->centre);
        gap.width = real_sub(gap.width, from->radius);
        return gap;
    }
    const struct gap face = widest_face(from, circle);
    for (int end = 0; end < 2 && real_positive(face.width); end++) {
        const struct vec corner = corner_of(from, face.face + end);
        const struct vec outward = vec_sub(corner, corner_of(from, face.face + !end));
        if (real_positive(vec_dot(vec_sub(circle->centre, corner), outward)))
            return gap_of_points(corner, circle->centre);
    }
    return face;
}

/* The normal points at the circle. */
static void face_circle(const struct placed_piece *from, const struct placed_piece *circle,
                        struct gap *gap, struct facing *facing)
{
    *gap = gap_to_centre(from, circle);
    gap->width = real_sub(gap->width, circle->radius);
    facing->end_count = 1;
    facing->edge[0] = vec_sub(circle->centre, vec_scale(gap->normal, circle->radius));
    facing->widths[0] = gap->width;
}

/* `gap` is at a face of `polygon`, and points at `other`. */
static void face_polygon(const struct placed_piece *polygon, const struct placed_piece *other,
                         const struct gap *gap, struct facing *facing)
{
    piece_edge(other->piece, gap->normal, facing->edge);
    facing->end_count = 2;
    for (int end = 0; end < 2; end++) {
        facing->face[end] = corner_of(polygon, gap->face + end);
        facing->edge[end] = vec_add(facing->edge[end], other->centre);
    }
    const real rise = vec_dot(gap->normal, vec_sub(facing->edge[1], facing->edge[0]));
    facing->widths[0] = gap->width;
    facing->widths[1] = real_add(gap->width, real_abs(rise));
}

void gap_between(const struct placed_piece *own, const struct placed_piece *other, struct gap *gap,
                 struct facing *facing)
{
    bool points_at_own = own->piece->count == 0;
    if (points_at_own) {
        face_circle(other, own, gap, facing);
    } else if (other->piece->count == 0) {
        face_circle(own, other, gap, facing);
    } else {
        const struct gap to_own = widest_face(other, own), to_other = widest_face(own, other);
        points_at_own = real_less(to_other.width, to_own.width);
        *gap = points_at_own ? to_own : to_other;
        face_polygon(points_at_own ? other : own, points_at_own ? own : other, gap, facing);
    }
    if (!points_at_own)
        gap->normal = vec_neg(gap->normal);
}
