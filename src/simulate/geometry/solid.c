#include "simulate/geometry/solid.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "simulate/geometry/pieces.h"

enum { MATERIAL_UNITS = 10000, UNITS_SQUARED = PIXEL_UNITS * PIXEL_UNITS };

static const struct xy ORIGIN = {0, 0};

static real polygon_inertia(const struct polygon *polygon)
{
    int64_t sum = 0;
    for (int i = 0; i < polygon->count; i++) {
        const struct xy a = polygon->points[i], b = polygon_point(polygon, i + 1);
        sum +=
            point_turn(ORIGIN, a, b) * (point_distance_squared(a, ORIGIN) +
                                        point_distance_squared(b, ORIGIN) + a.x * b.x + a.y * b.y);
    }
    return real_ratio(sum / (6 * polygon_double_area(polygon)), UNITS_SQUARED);
}

static real art_inertia(const struct art *art, struct xy centre)
{
    int64_t sum = 0, count = 0;
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            if (art_pixel(art, x, y) != PIXEL_CLEAR) {
                sum += point_distance_squared(pixel_centre(x, y), centre) + UNITS_SQUARED / 6;
                count++;
            }
    return real_ratio(sum, count * UNITS_SQUARED);
}

static void make_piece(const struct polygon *polygon, struct piece *piece)
{
    piece->count = polygon->count;
    for (int i = 0; i < piece->count; i++) {
        const struct xy a = polygon->points[i], b = polygon_point(polygon, i + 1);
        const struct vec outward = {real_int(b.y - a.y), real_int(a.x - b.x)};
        piece->corners[i] =
            (struct vec){real_ratio(a.x, PIXEL_UNITS), real_ratio(a.y, PIXEL_UNITS)};
        piece->normals[i] = vec_divide(outward, vec_length(outward));
        piece->offsets[i] = vec_dot(piece->normals[i], piece->corners[i]);
    }
}

static void build_pieces(const struct shape *shape, int cell, struct solid *solid)
{
    struct piece_list list = {0};
    if (shape->kind == SHAPE_ART) {
        const struct xy centre = shape_art_centre(&shape->art, cell);
        pieces_trace(&shape->art, centre, &list);
        solid->inertia = art_inertia(&shape->art, centre);
    } else {
        pieces_cut(&shape->outline, &list);
        solid->inertia = polygon_inertia(&shape->outline);
    }
    solid->piece_count = list.count;
    solid->upright = NEW_ARRAY(struct piece, list.count);
    for (int i = 0; i < list.count; i++) {
        struct piece *piece = &solid->upright[i];
        make_piece(&list.items[i], piece);
        solid->area = real_add(solid->area,
                               real_ratio(polygon_double_area(&list.items[i]), 2 * UNITS_SQUARED));
        for (int j = 0; j < piece->count; j++)
            solid->radius = real_max(solid->radius, vec_length(piece->corners[j]));
    }
    solid->sweep = solid->radius;
    free(list.items);
}

static void build_circle(const struct shape *shape, struct solid *solid)
{
    solid->radius = real_ratio(shape->width, 2 * PIXEL_UNITS);
    solid->inertia = real_half(real_mul(solid->radius, solid->radius));
    solid->area = real_mul(solid->inertia, real_ratio(2 * PI_NUMERATOR, PI_DENOMINATOR));
    solid->piece_count = 1;
    solid->upright = NEW_ARRAY(struct piece, 1);
    solid->upright->bounds = area_around((struct vec){0}, solid->radius);
}

static void turn_piece(const struct piece *upright, struct vec turn, struct piece *piece)
{
    struct area bounds = {real_int(MAX_SOLID_SIZE), real_int(MAX_SOLID_SIZE),
                          real_int(-MAX_SOLID_SIZE), real_int(-MAX_SOLID_SIZE)};
    for (int i = 0; i < upright->count; i++) {
        const struct vec corner = vec_turn(upright->corners[i], turn);
        piece->corners[i] = corner;
        piece->normals[i] = vec_turn(upright->normals[i], turn);
        bounds = (struct area){real_min(bounds.left, corner.x), real_min(bounds.top, corner.y),
                               real_max(bounds.right, corner.x), real_max(bounds.bottom, corner.y)};
    }
    piece->bounds = bounds;
}

static void turn_pieces(struct solid *solid, real angle)
{
    struct vec turn;
    if (!real_positive(solid->sweep))
        return;
    real_sincos(angle, &turn.y, &turn.x);
    for (int i = 0; i < solid->piece_count; i++)
        turn_piece(&solid->upright[i], turn, &solid->pieces[i]);
    solid->angle = angle;
}

void solid_turn(struct solid *solid, real angle)
{
    if (real_positive(real_abs(real_sub(angle, solid->angle))))
        turn_pieces(solid, angle);
}

void solid_build(const struct body *body, int cell, struct solid *solid)
{
    *solid = (struct solid){
        .restitution = real_ratio(scaled(body->restitution, MATERIAL_UNITS), MATERIAL_UNITS),
        .friction = real_ratio(scaled(body->friction, MATERIAL_UNITS), MATERIAL_UNITS)};
    if (body->shape.kind == SHAPE_CIRCLE)
        build_circle(&body->shape, solid);
    else
        build_pieces(&body->shape, cell, solid);
    solid->pieces = memory_copy(solid->upright, (size_t)solid->piece_count, sizeof(struct piece));
    turn_pieces(solid, REAL_ZERO);
}

void solid_copy(const struct solid *solid, struct solid *copy)
{
    const size_t count = (size_t)solid->piece_count;
    struct piece *pieces = memory_resize(copy->pieces, count, sizeof *pieces);
    *copy = *solid;
    copy->pieces = memcpy(pieces, solid->pieces, count * sizeof *pieces);
}

void solid_free(struct solid *solid)
{
    free(solid->pieces);
    free(solid->upright);
}
