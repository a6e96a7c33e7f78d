#include "lib/base/memory.h"
#include "simulate/geometry/pieces.h"
#include "simulate/geometry/solid.h"

static bool is_dent(const struct polygon *polygon, int corner)
{
    return point_turn(polygon_point(polygon, corner - 1), polygon->points[corner],
                      polygon_point(polygon, corner + 1)) < 0;
}

static int count_dents(const struct polygon *polygon)
{
    int count = 0;
    for (int i = 0; i < polygon->count; i++)
        count += is_dent(polygon, i);
    return count;
}

/* The two sides of the line from corner `from` to the one `steps` further on. */
static void split(const struct polygon *polygon, int from, int steps, struct polygon sides[2])
{
    sides[0].count = sides[1].count = 0;
    for (int i = 0; i <= steps; i++)
        sides[0].points[sides[0].count++] = polygon_point(polygon, from + i);
    for (int i = steps; i <= polygon->count; i++)
        sides[1].points[sides[1].count++] = polygon_point(polygon, from + i);
}

static bool is_sound(const struct polygon *side)
{
    return polygon_double_area(side) > 0 && !polygon_crosses_itself(side);
}

/* The inner cut from a concave corner that leaves the fewest such corners; ties go to the shortest.
 */
static int best_cut(const struct polygon *polygon, int dent)
{
    int best = 0, fewest = MAX_POLYGON_POINTS;
    int64_t shortest = 0;
    for (int steps = 2; steps <= polygon->count - 2; steps++) {
        struct polygon sides[2];
        split(polygon, dent, steps, sides);
        const int dents = count_dents(&sides[0]) + count_dents(&sides[1]);
        const int64_t length = point_distance_squared(sides[0].points[0], sides[1].points[0]);
        const bool better = dents < fewest || (dents == fewest && length < shortest);
        if (better && is_sound(&sides[0]) && is_sound(&sides[1])) {
            best = steps;
            fewest = dents;
            shortest = length;
        }
    }
    return best;
}

void pieces_cut(const struct polygon *polygon, struct piece_list *list)
{
    int dent = 0;
    while (dent < polygon->count && !is_dent(polygon, dent))
        dent++;
    const bool convex = dent == polygon->count;
    if (convex && polygon->count <= PIECE_CORNERS) {
        list->items = memory_resize(list->items, (size_t)list->count + 1, sizeof *polygon);
        list->items[list->count++] = *polygon;
        return;
    }
    struct polygon sides[2];
    split(polygon, dent, convex ? PIECE_CORNERS - 1 : best_cut(polygon, dent), sides);
    for (int i = 0; i < 2; i++) {
        polygon_tidy(&sides[i]);
        pieces_cut(&sides[i], list);
    }
}
