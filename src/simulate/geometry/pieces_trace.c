/* The art is cut along rows and columns until the convex hull of each part hugs its pixels. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "simulate/geometry/pieces.h"
#include "simulate/geometry/solid.h"

enum {
    PROBE = 3, /* the side of the square that feels round the art; every peg is larger */
    SLACK =
        60, /* hundredths by which a hull may cover a clear pixel's centre, so stairs are slopes */
};

struct tracer {
    struct art filled;
    struct xy centre;
    struct piece_list *list;
};

static bool probe_fits(const struct art *art, struct xy at)
{
    for (int y = at.y; y < at.y + PROBE; y++)
        for (int x = at.x; x < at.x + PROBE; x++)
            if (art_pixel(art, x, y) != PIXEL_CLEAR)
                return false;
    return true;
}

static void clear_probe(struct art *art, struct xy at)
{
    for (int y = int_max(at.y, 0); y < int_min(at.y + PROBE, art->height); y++)
        for (int x = int_max(at.x, 0); x < int_min(at.x + PROBE, art->width); x++)
            art->pixels[y * art->width + x] = PIXEL_CLEAR;
}

/* The art with only those pixels clear that the probe reaches from outside. */
static struct art fill_hollows(const struct art *art)
{
    static const struct xy steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int columns = art->width + PROBE + 1, rows = art->height + PROBE + 1;
    struct art filled = {.width = art->width, .height = art->height};
    filled.pixels = NEW_ARRAY(char, art->width * art->height);
    memset(filled.pixels, PIXEL_BODY, (size_t)(art->width * art->height));
    bool *seen = NEW_ARRAY(bool, columns *rows);
    struct xy *waiting = NEW_ARRAY(struct xy, columns * rows + 1);
    for (int count = 1; count > 0;) {
        const struct xy from = waiting[--count];
        for (int i = 0; i < COUNT_OF(steps); i++) {
            const int x = from.x + steps[i].x, y = from.y + steps[i].y;
            const struct xy at = {x - PROBE, y - PROBE};
            if (x < 0 || x >= columns || y < 0 || y >= rows || seen[y * columns + x] ||
                !probe_fits(art, at))
                continue;
            seen[y * columns + x] = true;
            waiting[count++] = (struct xy){x, y};
            clear_probe(&filled, at);
        }
    }
    free(waiting);
    free(seen);
    return filled;
}

/* Adds a corner, and removes earlier ones at which the hull would not turn clockwise. */
static void extend_hull(struct polygon *hull, int x, int y)
{
    const struct xy next = {x * PIXEL_UNITS, y * PIXEL_UNITS};
    while (hull->count >= 2 &&
           point_turn(hull->points[hull->count - 2], hull->points[hull->count - 1], next) <= 0)
        hull->count--;
    hull->points[hull->count++] = next;
}

/* The first lit pixel of a row, looking from `from` towards `to`; or `to`, which is excluded. */
static int first_lit(const struct art *art, int y, int from, int to)
{
    while (from != to && art_pixel(art, from, y) == PIXEL_CLEAR)
        from += from < to ? 1 : -1;
    return from;
}

/* Of the lit pixels in `part`: down their right side, and up their left. Empty if there are none.
 */
static struct polygon hull_of(const struct art *art, struct extent part)
{
    struct polygon hull = {0}, left_side = {0};
    for (int y = part.top; y < part.bottom; y++) {
        const int x = first_lit(art, y, part.right - 1, part.left - 1);
        for (int corner = y; x >= part.left && corner <= y + 1; corner++)
            extend_hull(&hull, x + 1, corner);
    }
    for (int y = part.bottom - 1; y >= part.top; y--) {
        const int x = first_lit(art, y, part.left, part.right);
        for (int corner = y + 1; x < part.right && corner >= y; corner--)
            extend_hull(&left_side, x, corner);
    }
    for (int i = 0; i < left_side.count; i++)
        hull.points[hull.count++] = left_side.points[i];
    return hull;
}

static bool is_deep_in(const struct polygon *hull, struct xy p)
{
    for (int i = 0; i < hull->count; i++) {
        const struct xy a = hull->points[i], b = polygon_point(hull, i + 1);
        const int64_t depth = point_turn(a, b, p); /* times the edge's length */
        if (depth <= 0 || depth * depth < SLACK * SLACK * point_distance_squared(a, b))
            return false;
    }
    return true;
}

static bool hugs(const struct polygon *hull, const struct art *art, struct extent part)
{
    for (int y = part.top; y < part.bottom; y++)
        for (int x = part.left; x < part.right; x++)
            if (art_pixel(art, x, y) == PIXEL_CLEAR && is_deep_in(hull, pixel_centre(x, y)))
                return false;
    return true;
}

/* Cuts are numbered through the gaps between columns, then those between rows. */
static struct extent side_of_cut(struct extent part, int cut, bool second)
{
    const int column_cuts = part.right - part.left - 1;
    if (cut < column_cuts)
        *(second ? &part.left : &part.right) = part.left + 1 + cut;
    else
        *(second ? &part.top : &part.bottom) = part.top + 1 + cut - column_cuts;
    return part;
}

/* The cut whose two hulls have the least area. `part` has no empty margin. */
static int best_cut(const struct art *art, struct extent part)
{
    int best = 0;
    int64_t least = INT64_MAX;
    for (int cut = 0; cut < part.right - part.left + part.bottom - part.top - 2; cut++) {
        const struct polygon one = hull_of(art, side_of_cut(part, cut, false));
        const struct polygon other = hull_of(art, side_of_cut(part, cut, true));
        const int64_t area = polygon_double_area(&one) + polygon_double_area(&other);
        if (area < least) {
            best = cut;
            least = area;
        }
    }
    return best;
}

static void trace_part(const struct tracer *tracer, struct extent part)
{
    struct polygon hull = hull_of(&tracer->filled, part);
    const struct bounding_box box = polygon_bounds(&hull);
    part = (struct extent){box.left / PIXEL_UNITS, box.top / PIXEL_UNITS, box.right / PIXEL_UNITS,
                           box.bottom / PIXEL_UNITS};
    if (!hugs(&hull, &tracer->filled, part)) {
        const int cut = best_cut(&tracer->filled, part);
        trace_part(tracer, side_of_cut(part, cut, false));
        trace_part(tracer, side_of_cut(part, cut, true));
        return;
    }
    for (struct xy *p = hull.points; p < hull.points + hull.count; p++)
        *p = (struct xy){p->x - tracer->centre.x, p->y - tracer->centre.y};
    pieces_cut(&hull, tracer->list);
}

void pieces_trace(const struct art *art, struct xy centre, struct piece_list *list)
{
    struct tracer tracer = {fill_hollows(art), centre, list};
    trace_part(&tracer, (struct extent){0, 0, art->width, art->height});
    art_free(&tracer.filled);
}
