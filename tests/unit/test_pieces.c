/* Convex pieces cover random polygons exactly, and random art closely. */
#include "unit.h"

#include <stdlib.h>

#include "lib/base/rng.h"
#include "simulate/geometry/pieces.h"
#include "simulate/geometry/solid.h"

enum { SIDE = 16 };

static void assert_convex(const struct piece_list *list)
{
    for (const struct polygon *piece = list->items; piece < list->items + list->count; piece++) {
        assert_in_range(piece->count, 3, PIECE_CORNERS);
        for (int i = 0; i < piece->count; i++)
            assert_true(point_turn(piece->points[i], polygon_point(piece, i + 1),
                                   polygon_point(piece, i + 2)) > 0);
    }
}

static bool covers(const struct piece_list *list, struct xy p)
{
    for (const struct polygon *piece = list->items; piece < list->items + list->count; piece++) {
        int i = 0;
        while (i < piece->count &&
               point_turn(piece->points[i], polygon_point(piece, i + 1), p) >= 0)
            i++;
        if (i == piece->count)
            return true;
    }
    return false;
}

/* On a coarse grid, so that many corners are in line. Each new corner must keep it simple. */
static struct polygon random_polygon(struct rng *rng)
{
    struct polygon polygon = {3, {{0, 0}, {900, 0}, {0, 900}}};
    for (int i = 0; i < 150 && polygon.count < MAX_POLYGON_POINTS; i++) {
        struct polygon grown = {0};
        const int first = rng_below(rng, polygon.count);
        for (; grown.count < polygon.count; grown.count++)
            grown.points[grown.count] = polygon_point(&polygon, first + grown.count);
        grown.points[grown.count].x = 100 * rng_below(rng, 10);
        grown.points[grown.count++].y = 100 * rng_below(rng, 10);
        polygon_tidy(&grown);
        if (grown.count >= 3 && !polygon_crosses_itself(&grown))
            polygon = grown;
    }
    return polygon;
}

TEST(pieces_add_up_to_their_polygon)
{
    struct rng rng = rng_start(1, 0);
    for (int trial = 0; trial < 300; trial++) {
        const struct polygon polygon = random_polygon(&rng);
        struct piece_list list = {0};
        pieces_cut(&polygon, &list);
        assert_convex(&list);
        int64_t area = 0;
        for (int i = 0; i < list.count; i++)
            area += polygon_double_area(&list.items[i]);
        assert_int_equal(area, polygon_double_area(&polygon));
        free(list.items);
    }
}

TEST(traced_pieces_cover_every_lit_pixel)
{
    struct rng rng = rng_start(2, 0);
    char pixels[SIDE * SIDE];
    const struct art art = {.width = SIDE, .height = SIDE, .pixels = pixels};
    for (int trial = 0; trial < 100; trial++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            pixels[i] = i == trial || rng_below(&rng, 200) < trial ? PIXEL_BODY : PIXEL_CLEAR;
        struct piece_list list = {0};
        pieces_trace(&art, (struct xy){0, 0}, &list);
        assert_convex(&list);
        for (int i = 0; i < SIDE * SIDE; i++)
            assert_true(pixels[i] == PIXEL_CLEAR ||
                        covers(&list, pixel_centre(i % SIDE, i / SIDE)));
        free(list.items);
    }
}

TEST(a_bay_stays_open_but_a_hole_and_a_staircase_do_not_count)
{
    char cup[] = "#.....#"
                 "#.....#"
                 "#.....#"
                 "#######";
    char diamond[] = "..#.."
                     ".#.#."
                     "#...#"
                     ".#.#."
                     "..#..";
    struct piece_list list = {0};
    pieces_trace(&(struct art){.width = 7, .height = 4, .pixels = cup}, (struct xy){0, 0}, &list);
    assert_false(covers(&list, pixel_centre(3, 1)));
    list.count = 0;
    pieces_trace(&(struct art){.width = 5, .height = 5, .pixels = diamond}, (struct xy){0, 0},
                 &list);
    assert_int_equal(list.count, 1);
    assert_int_equal(list.items[0].count, 8);
    free(list.items);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_add_up_to_their_polygon),
        cmocka_unit_test(traced_pieces_cover_every_lit_pixel),
        cmocka_unit_test(a_bay_stays_open_but_a_hole_and_a_staircase_do_not_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
