/* Properties of many random falls, judged from their paths by geometry of this file's own. */
#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "simulator_rig.h"

static bool is_solid(const struct scene *scene, double x, double y)
{
    const int column = (int)floor(x / 4), row = (int)floor(y / 4);
    if (scene->walled && (x < 0 || x >= 160))
        return true;
    return row >= 0 && row < scene->pegs.rows && peg_at(&scene->pegs, (column % 40 + 40) % 40, row);
}

static bool is_deep(const struct scene *scene, double x, double y)
{
    const double depth = 0.4;
    return is_solid(scene, x - depth, y - depth) && is_solid(scene, x + depth, y - depth) &&
           is_solid(scene, x - depth, y + depth) && is_solid(scene, x + depth, y + depth);
}

static void assert_stays_out(const struct scene *scene, const struct fall *fall)
{
    double points[100][2];
    const int count = sample_shape(&scene->bodies[0].shape, points);
    for (const struct pose *pose = fall->path; pose < fall->path + fall->length; pose++) {
        const double sine = sin(pose->angle * M_PI / 18000),
                     cosine = cos(pose->angle * M_PI / 18000);
        for (int i = 0; i < count; i++)
            assert_false(is_deep(scene,
                                 pose->x / 100.0 + points[i][0] * cosine - points[i][1] * sine,
                                 pose->y / 100.0 + points[i][0] * sine + points[i][1] * cosine));
    }
}

TEST(no_shape_sinks_into_a_peg_or_a_wall)
{
    for (int i = 0; i < COUNT_OF(SHAPES) * 4; i++) {
        struct rig rig;
        int hits = 0;
        rig_open(&rig, ENGINES[i % 2], i / 2 % 2 ? "'edges':'wall'," : "", SHAPES[i / 4], "");
        for (int n = 0; n < 60; n++) {
            const struct drop drop = random_drop(&rig, 60, 400);
            struct fall fall;
            assert_int_not_equal(simulator_run(rig.simulator, &drop, 250, &fall, NULL),
                                 OUTCOME_SINKS);
            assert_stays_out(&rig.scene, &fall);
            hits += fall.hit_count;
            fall_free(&fall);
        }
        assert_true(hits > 120);
        rig_close(&rig);
    }
}

/* Of the 11-pixel box, as a height in pixels, at `frame`. False if it is not in free flight. */
static bool flight_energy(const struct fall *fall, int frame, double *energy)
{
    const double gravity = 160 / 49.861 / 49.861, inertia = 11 * 11 / 6.0;
    const struct pose a = fall->path[frame - 4], b = fall->path[frame], c = fall->path[frame + 4];
    for (const struct pose *p = &fall->path[frame - 3]; p <= &fall->path[frame + 3]; p++)
        if (abs(p[1].x - 2 * p->x + p[-1].x) > 2 ||
            abs(p[1].angle - 2 * p->angle + p[-1].angle) > 2 ||
            fabs(p[1].y - 2 * p->y + p[-1].y - 100 * gravity) > 2)
            return false;
    const double vx = (c.x - a.x) / 800.0, vy = (c.y - a.y) / 800.0;
    const double spin = (c.angle - a.angle) / 800.0 * M_PI / 180;
    *energy = (vx * vx + vy * vy + inertia * spin * spin) / 2 / gravity - b.y / 100.0;
    return true;
}

TEST(no_fixed_fall_gains_energy)
{
    static const char *const materials[] = {"", "'restitution':1,'friction':0,",
                                            "'restitution':1,'friction':10,"};
    const double rounding = 0.3; /* of poses to a hundredth, as a height */
    for (int i = 0; i < COUNT_OF(materials); i++) {
        struct rig rig;
        int measured = 0;
        rig_open(&rig, "fixed", "'edges':'wall',", SHAPES[0], materials[i]);
        for (int n = 0; n < 300; n++) {
            const struct drop drop = random_drop(&rig, 60, 400);
            struct fall fall;
            double least = INFINITY, energy;
            simulator_run(rig.simulator, &drop, 500, &fall, NULL);
            for (int frame = 4; frame < fall.length - 4; frame++)
                if (flight_energy(&fall, frame, &energy)) {
                    assert_true(energy < least + rounding);
                    least = fmin(least, energy);
                    measured++;
                }
            fall_free(&fall);
        }
        assert_true(measured > 10000);
        rig_close(&rig);
    }
}

/* The sanitized build makes an overflow here a failure. */
TEST(the_fixed_engine_holds_at_the_input_limits)
{
    static const char *const keys[] = {"'gravity':1,", "'gravity':2000,'edges':'wall',"};
    static const char *const sizes[] = {"'size':1", "'size':[64,1]", "'shape':'circle','size':1",
                                        "'size':64"};
    for (int i = 0; i < COUNT_OF(sizes) * 2; i++) {
        struct rig rig;
        rig_open(&rig, "fixed", keys[i % 2], sizes[i / 2], "'restitution':1,'friction':10,");
        for (int n = 0; n < 8; n++) {
            struct drop drop = random_drop(&rig, MAX_SPEED, MAX_SPIN);
            struct fall fall;
            drop.x = rig.scene.walled ? 80 : -MAX_COORDINATE;
            drop.y = n % 2 ? -MAX_COORDINATE : -50;
            drop.vx = n % 4 < 2 ? -MAX_SPEED : drop.vx;
            assert_int_not_equal(simulator_run(rig.simulator, &drop, MAX_FALL_FRAMES, &fall, NULL),
                                 OUTCOME_SINKS);
            fall_free(&fall);
        }
        rig_close(&rig);
    }
}

TEST(a_fall_does_not_depend_on_those_before_it)
{
    enum { COUNT = 100 };
    for (int i = 0; i < COUNT_OF(ENGINES); i++) {
        struct rig rig;
        struct drop drops[COUNT];
        struct fall first[COUNT], again;
        rig_open(&rig, ENGINES[i], "", SHAPES[3], "");
        for (int n = 0; n < COUNT; n++) {
            drops[n] = random_drop(&rig, 60, 400);
            simulator_run(rig.simulator, &drops[n], 400, &first[n], NULL);
        }
        for (int n = COUNT - 1; n >= 0; n--) {
            simulator_run(rig.simulator, &drops[n], first[n].length, &again, NULL);
            assert_int_equal(again.length, first[n].length);
            assert_memory_equal(again.path, first[n].path,
                                (size_t)again.length * sizeof *again.path);
            fall_free(&again);
            fall_free(&first[n]);
        }
        rig_close(&rig);
    }
}

enum { COMPARED_DROPS = 3000, MEASURES = 3, BINS = 512 };

/* Counts falls by their frames, their hits and the x at which they leave. Returns how many left. */
static int tally_falls(const char *engine, const char *shape, int bins[MEASURES][BINS])
{
    struct rig rig;
    int left = 0;
    rig_open(&rig, engine, "", shape, "");
    for (int n = 0; n < COMPARED_DROPS; n++) {
        const struct drop drop = random_drop(&rig, 30, 230);
        struct fall fall;
        if (simulator_run(rig.simulator, &drop, BINS - 1, &fall, NULL) == OUTCOME_LEFT) {
            bins[0][fall.length]++;
            bins[1][fall.hit_count]++;
            bins[2][(fall.path[fall.length - 1].x / 100 % 160 + 160) % 160]++;
            left++;
        }
        fall_free(&fall);
    }
    rig_close(&rig);
    return left;
}

TEST(the_engines_falls_are_spread_alike)
{
    for (int i = 0; i < COUNT_OF(SHAPES); i++) {
        int box2d[MEASURES][BINS] = {0}, fixed[MEASURES][BINS] = {0};
        const double box2d_left = tally_falls("box2d", SHAPES[i], box2d);
        const double fixed_left = tally_falls("fixed", SHAPES[i], fixed);
        assert_true(fabs(box2d_left - fixed_left) < 0.03 * COMPARED_DROPS);
        for (int measure = 0; measure < MEASURES; measure++) {
            double lead = 0; /* of one cumulative distribution over the other */
            for (int bin = 0; bin < BINS; bin++) {
                lead += box2d[measure][bin] / box2d_left - fixed[measure][bin] / fixed_left;
                assert_true(fabs(lead) < 0.1);
            }
        }
    }
}

static bool until_first_hit(void *context, const struct fall *so_far)
{
    (void)context;
    return so_far->hit_count == 0;
}

TEST(a_limit_or_a_watcher_ends_a_fall_early)
{
    const struct drop drop = {.x = 16, .y = -12};
    struct rig rig;
    struct fall fall;
    rig_open(&rig, "fixed", "", SHAPES[0], "");
    assert_int_equal(simulator_run(rig.simulator, &drop, 10, &fall, NULL), OUTCOME_TOO_LONG);
    assert_int_equal(fall.length, 10);
    fall_free(&fall);
    simulator_watch(rig.simulator, until_first_hit, NULL);
    assert_int_equal(simulator_run(rig.simulator, &drop, 100, &fall, NULL), OUTCOME_ABANDONED);
    assert_int_equal(fall.length, 23); /* 14.5 pixels take 21.3 frames */
    fall_free(&fall);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_shape_sinks_into_a_peg_or_a_wall),
        cmocka_unit_test(no_fixed_fall_gains_energy),
        cmocka_unit_test(the_fixed_engine_holds_at_the_input_limits),
        cmocka_unit_test(a_fall_does_not_depend_on_those_before_it),
        cmocka_unit_test(the_engines_falls_are_spread_alike),
        cmocka_unit_test(a_limit_or_a_watcher_ends_a_fall_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
