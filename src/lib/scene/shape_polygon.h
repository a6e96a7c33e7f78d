/* Plane geometry in integers. Lengths are hundredths of a pixel, and y grows down. */
#ifndef LIB_SCENE_SHAPE_POLYGON_H
#define LIB_SCENE_SHAPE_POLYGON_H

#include <stdbool.h>
#include <stdint.h>

enum { PIXEL_UNITS = 100, HALF_PIXEL = 50, MAX_POLYGON_POINTS = 64 };

struct xy {
    int x, y;
};

struct polygon {
    int count;
    struct xy points[MAX_POLYGON_POINTS];
};

struct bounding_box {
    int left, top, right, bottom;
};

static inline struct xy pixel_centre(int x, int y)
{
    return (struct xy){x * PIXEL_UNITS + HALF_PIXEL, y * PIXEL_UNITS + HALF_PIXEL};
}

/* Twice the area of the triangle: positive if a, b, c turn clockwise on screen. */
static inline int64_t point_turn(struct xy a, struct xy b, struct xy c)
{
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

static inline int64_t point_distance_squared(struct xy a, struct xy b)
{
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

/* Any index from -count up goes round. */
static inline struct xy polygon_point(const struct polygon *polygon, int index)
{
    return polygon->points[(index + polygon->count) % polygon->count];
}

/* Twice the area: positive if the points run clockwise on screen. */
int64_t polygon_double_area(const struct polygon *polygon);
struct bounding_box polygon_bounds(const struct polygon *polygon);
void polygon_remove_point(struct polygon *polygon, int index);

/* Drops points that repeat or lie on a straight run, and makes the rest run clockwise. */
void polygon_tidy(struct polygon *polygon);

/* Whether two edges that are not neighbours touch. */
bool polygon_crosses_itself(const struct polygon *polygon);

/* Scales it by `to` / `from`. */
void polygon_scale(struct polygon *polygon, int to, int from);

/* Moves a tidy polygon's centre of mass to the origin. */
void polygon_centre(struct polygon *polygon);

/* How many times in a turn about the origin it looks the same. */
int polygon_symmetry(const struct polygon *polygon);

#endif
