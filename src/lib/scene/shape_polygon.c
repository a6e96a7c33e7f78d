#include "lib/scene/shape_polygon.h"

#include "lib/base/numbers.h"
#include "lib/base/trig.h"

/* Typed coordinates of a regular polygon are rounded, often to a tenth of a pixel. */
enum { SYMMETRY_SLACK = 12 };

static const struct xy ORIGIN = {0, 0};

int64_t polygon_double_area(const struct polygon *polygon)
{
    int64_t sum = 0;
    for (int i = 0; i < polygon->count; i++)
        sum += point_turn(ORIGIN, polygon->points[i], polygon_point(polygon, i + 1));
    return sum;
}

struct bounding_box polygon_bounds(const struct polygon *polygon)
{
    const struct xy first = polygon->points[0];
    struct bounding_box box = {first.x, first.y, first.x, first.y};
    for (int i = 1; i < polygon->count; i++) {
        const struct xy p = polygon->points[i];
        box = (struct bounding_box){int_min(box.left, p.x), int_min(box.top, p.y),
                                    int_max(box.right, p.x), int_max(box.bottom, p.y)};
    }
    return box;
}

void polygon_remove_point(struct polygon *polygon, int index)
{
    polygon->count--;
    for (int i = index; i < polygon->count; i++)
        polygon->points[i] = polygon->points[i + 1];
}

static int first_needless_point(const struct polygon *polygon)
{
    for (int i = 0; i < polygon->count; i++)
        if (!point_turn(polygon_point(polygon, i - 1), polygon->points[i],
                        polygon_point(polygon, i + 1)))
            return i;
    return -1;
}

void polygon_tidy(struct polygon *polygon)
{
    for (int i; (i = first_needless_point(polygon)) >= 0;)
        polygon_remove_point(polygon, i);
    if (polygon_double_area(polygon) >= 0)
        return;
    for (int i = 0, j = polygon->count - 1; i < j; i++, j--) {
        const struct xy kept = polygon->points[i];
        polygon->points[i] = polygon->points[j];
        polygon->points[j] = kept;
    }
}

/* Whether c and d are not both on one side of the line through a and b. */
static bool straddles(struct xy a, struct xy b, struct xy c, struct xy d)
{
    const int64_t to_c = point_turn(a, b, c), to_d = point_turn(a, b, d);
    return !(to_c > 0 && to_d > 0) && !(to_c < 0 && to_d < 0);
}

static bool ranges_meet(int a, int b, int c, int d)
{
    return int_min(a, b) <= int_max(c, d) && int_min(c, d) <= int_max(a, b);
}

static bool edges_touch(struct xy a, struct xy b, struct xy c, struct xy d)
{
    return ranges_meet(a.x, b.x, c.x, d.x) && ranges_meet(a.y, b.y, c.y, d.y) &&
           straddles(a, b, c, d) && straddles(c, d, a, b);
}

bool polygon_crosses_itself(const struct polygon *polygon)
{
    for (int i = 0; i < polygon->count; i++)
        for (int j = i + 2; j < polygon->count - (i == 0); j++)
            if (edges_touch(polygon->points[i], polygon->points[i + 1], polygon->points[j],
                            polygon_point(polygon, j + 1)))
                return true;
    return false;
}

void polygon_scale(struct polygon *polygon, int to, int from)
{
    for (struct xy *p = polygon->points; p < polygon->points + polygon->count; p++)
        *p = (struct xy){(int)round_div((int64_t)p->x * to, from),
                         (int)round_div((int64_t)p->y * to, from)};
}

void polygon_centre(struct polygon *polygon)
{
    int64_t x = 0, y = 0;
    for (int i = 0; i < polygon->count; i++) {
        const struct xy a = polygon->points[i], b = polygon_point(polygon, i + 1);
        x += (a.x + b.x) * point_turn(ORIGIN, a, b);
        y += (a.y + b.y) * point_turn(ORIGIN, a, b);
    }
    const int64_t weight = 3 * polygon_double_area(polygon);
    for (struct xy *p = polygon->points; p < polygon->points + polygon->count; p++)
        *p = (struct xy){p->x - (int)round_div(x, weight), p->y - (int)round_div(y, weight)};
}

static bool repeats(const struct polygon *polygon, int times)
{
    const struct sincos turn = trig_sincos(trig_phase(1, times));
    for (int i = 0; i < polygon->count; i++) {
        const struct xy p = polygon->points[i];
        const struct xy turned = {(int)round_div(p.x * turn.cosine - p.y * turn.sine, TRIG_ONE),
                                  (int)round_div(p.x * turn.sine + p.y * turn.cosine, TRIG_ONE)};
        const struct xy twin = polygon_point(polygon, i + polygon->count / times);
        if (point_distance_squared(turned, twin) > SYMMETRY_SLACK * SYMMETRY_SLACK)
            return false;
    }
    return true;
}

int polygon_symmetry(const struct polygon *polygon)
{
    for (int times = polygon->count; times > 1; times--)
        if (polygon->count % times == 0 && repeats(polygon, times))
            return times;
    return 1;
}
