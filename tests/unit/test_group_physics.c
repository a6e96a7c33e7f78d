/* Properties of bodies that hit each other, judged from their paths. */
#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "simulator_rig.h"

enum { CROWD = 4, LIMIT = 400 };

static const double RATE = 49.861, GRAVITY = 160;

/* A few drops that come down close together. */
static void random_group(struct rig *rig, struct drop drops[CROWD])
{
    const double x = rng_below(&rig->rng, 160);
    for (int i = 0; i < CROWD; i++) {
        drops[i] = random_drop(rig, 20, 300);
        drops[i].body = i % rig->scene.body_count;
        drops[i].x = fmod(x + rng_below(&rig->rng, 16), 160);
        drops[i].vy = 20 + 10 * i;
        drops[i].delay = 20 * i;
    }
}

static void free_falls(struct fall *falls, int count)
{
    for (int i = 0; i < count; i++)
        fall_free(&falls[i]);
}

/* In pixels and radians a frame, over the 8 frames from `frame`. */
static void velocity_of(const struct fall *fall, int frame, double velocity[3])
{
    const struct pose a = fall->path[frame], b = fall->path[frame + 8];
    velocity[0] = (b.x - a.x) / 800.0;
    velocity[1] = (b.y - a.y) / 800.0 - GRAVITY / RATE / RATE * (frame + 4);
    velocity[2] = (b.angle - a.angle) / 800.0 * M_PI / 180;
}

static double area_of(const struct shape *shape)
{
    return shape->kind == SHAPE_CIRCLE ? M_PI * shape->width * shape->width / 4
                                       : (double)polygon_double_area(&shape->outline) / 2;
}

/* High above the pegs, where gravity is all else that acts. It is taken out of the velocities. */
TEST(a_collision_keeps_the_momentum_of_unequal_bodies)
{
    for (int i = 0; i < COUNT_OF(ENGINES) * 16; i++) {
        char *shapes = memory_format("%s},{%s", SHAPES[i / 2 % 4], SHAPES[i / 8]);
        struct rig rig;
        rig_open(&rig, ENGINES[i % 2], "", shapes, "");
        const double ratio =
            area_of(&rig.scene.bodies[1].shape) / area_of(&rig.scene.bodies[0].shape);
        const struct drop drops[] = {
            {.x = 30, .y = -900, .vx = 90, .angle = 10 * i, .spin = 100},
            {.body = 1, .x = 90, .y = -899, .vx = -40, .angle = 25, .spin = -60}};
        struct fall falls[2];
        double before[2][3], after[2][3];
        simulator_run_group(rig.simulator, drops, 2, 80, falls, NULL);
        assert_true(falls[0].hit_count > 0 && falls[0].hits[0].on_body);
        for (int body = 0; body < 2; body++) {
            velocity_of(&falls[body], 0, before[body]);
            velocity_of(&falls[body], 70, after[body]);
        }
        assert_true(fabs(after[0][0] - before[0][0]) > 0.1);
        for (int axis = 0; axis < 2; axis++)
            assert_true(fabs(after[0][axis] - before[0][axis] +
                             ratio * (after[1][axis] - before[1][axis])) < 0.005 * (1 + ratio));
        free_falls(falls, 2);
        rig_close(&rig);
        free(shapes);
    }
}

/* Of an 11-pixel box, as a height in pixels. False if it is not in free flight around `frame`. */
static bool add_energy(const struct fall *fall, int frame, double *energy)
{
    const double gravity = GRAVITY / RATE / RATE, inertia = 11 * 11 / 6.0;
    const struct pose a = fall->path[frame - 4], b = fall->path[frame], c = fall->path[frame + 4];
    for (const struct pose *p = &fall->path[frame - 3]; p <= &fall->path[frame + 3]; p++)
        if (abs(p[1].x - 2 * p->x + p[-1].x) > 2 ||
            abs(p[1].angle - 2 * p->angle + p[-1].angle) > 2 ||
            fabs(p[1].y - 2 * p->y + p[-1].y - 100 * gravity) > 2)
            return false;
    const double vx = (c.x - a.x) / 800.0, vy = (c.y - a.y) / 800.0;
    const double spin = (c.angle - a.angle) / 800.0 * M_PI / 180;
    *energy += (vx * vx + vy * vy + inertia * spin * spin) / 2 / gravity - b.y / 100.0;
    return true;
}

/* Returns on how many frames all the bodies were in free flight, so that it could be measured. */
static int assert_energy_never_grows(const struct fall falls[CROWD])
{
    const double rounding = 0.5; /* of poses to a hundredth, as a height */
    double least = INFINITY;
    int measured = 0, end = LIMIT;
    for (int i = 0; i < CROWD; i++)
        end = int_min(end, falls[i].length);
    for (int frame = 4; frame < end - 4; frame++) {
        double energy = 0;
        bool all_fly = true;
        for (int i = 0; i < CROWD; i++)
            all_fly = all_fly && add_energy(&falls[i], frame, &energy);
        if (!all_fly)
            continue;
        assert_true(energy < least + rounding);
        least = fmin(least, energy);
        measured++;
    }
    return measured;
}

static int count_body_hits(const struct fall *falls, int count)
{
    int hits = 0;
    for (const struct fall *fall = falls; fall < falls + count; fall++)
        for (int i = 0; i < fall->hit_count; i++)
            hits += fall->hits[i].on_body;
    return hits / 2;
}

TEST(no_fixed_group_gains_energy)
{
    static const char *const materials[] = {"", "'restitution':1,'friction':0,",
                                            "'restitution':1,'friction':10,"};
    for (int i = 0; i < COUNT_OF(materials); i++) {
        struct rig rig;
        int measured = 0, hits = 0;
        rig_open(&rig, "fixed", "", SHAPES[0], materials[i]);
        for (int n = 0; n < 150; n++) {
            struct drop drops[CROWD];
            struct fall falls[CROWD];
            for (int body = 0; body < CROWD; body++) {
                drops[body] = random_drop(&rig, 30, 400);
                drops[body].x = n + 17 * body;
                drops[body].vx += 60 - 40 * body;
            }
            simulator_run_group(rig.simulator, drops, CROWD, LIMIT, falls, NULL);
            measured += assert_energy_never_grows(falls);
            hits += count_body_hits(falls, CROWD);
            free_falls(falls, CROWD);
        }
        assert_true(measured > 500 && hits > 400);
        rig_close(&rig);
    }
}

/* The least distance between sampled points of the two, the short way round the field. */
static double distance_between(const struct scene *scene, const struct fall *falls[2],
                               const int frames[2])
{
    double points[2][100][2], least = INFINITY;
    int counts[2];
    for (int body = 0; body < 2; body++) {
        const struct pose *pose = &falls[body]->path[frames[body]];
        const double sine = sin(pose->angle * M_PI / 18000),
                     cosine = cos(pose->angle * M_PI / 18000);
        counts[body] = sample_shape(&scene->bodies[falls[body]->body].shape, points[body]);
        for (int i = 0; i < counts[body]; i++) {
            const double x = points[body][i][0], y = points[body][i][1];
            points[body][i][0] = pose->x / 100.0 + x * cosine - y * sine;
            points[body][i][1] = pose->y / 100.0 + x * sine + y * cosine;
        }
    }
    for (int i = 0; i < counts[0]; i++)
        for (int j = 0; j < counts[1]; j++)
            least = fmin(least, hypot(remainder(points[0][i][0] - points[1][j][0], 160),
                                      points[0][i][1] - points[1][j][1]));
    return least;
}

static bool has_hit(const struct fall *fall, struct hit wanted)
{
    for (const struct hit *hit = fall->hits; hit < fall->hits + fall->hit_count; hit++)
        if (hit->on_body && hit->frame == wanted.frame && hit->other == wanted.other &&
            hit->speed == wanted.speed)
            return true;
    return false;
}

static void assert_hits_are_shared_and_close(const struct scene *scene, const struct fall *falls)
{
    for (int own = 0; own < CROWD; own++)
        for (int i = 0; i < falls[own].hit_count; i++) {
            const struct hit *hit = &falls[own].hits[i];
            assert_true(i == 0 || hit[-1].frame <= hit->frame);
            if (!hit->on_body)
                continue;
            const struct fall *pair[] = {&falls[own], &falls[hit->other]};
            const int frames[] = {hit->frame, hit->frame + pair[0]->delay - pair[1]->delay};
            assert_true(has_hit(pair[1], (struct hit){frames[1], hit->speed, true, own}));
            /* Pixel art is sampled at its pixels' centres, which adds up to a pixel and a half. */
            assert_true(distance_between(scene, pair, frames) < 2.75);
        }
}

TEST(any_two_shapes_touch_when_they_hit_and_hardly_overlap)
{
    for (int i = 0; i < COUNT_OF(ENGINES) * COUNT_OF(SHAPES) * 2; i++) {
        char *shapes = memory_format("%s},{%s", SHAPES[i / 4], SHAPES[(i / 4 + i / 2 % 2) % 5]);
        struct rig rig;
        int hits = 0;
        rig_open(&rig, ENGINES[i % 2], "", shapes, "");
        for (int n = 0; n < 15; n++) {
            struct drop drops[CROWD];
            struct fall falls[CROWD];
            random_group(&rig, drops);
            const struct group_result result =
                simulator_run_group(rig.simulator, drops, CROWD, LIMIT, falls, NULL);
            assert_int_not_equal(result.outcome, OUTCOME_SINKS);
            assert_true(result.outcome == OUTCOME_STARTS_INSIDE || result.deepest <= 50);
            assert_hits_are_shared_and_close(&rig.scene, falls);
            hits += count_body_hits(falls, CROWD);
            free_falls(falls, CROWD);
        }
        assert_true(hits > 40);
        rig_close(&rig);
        free(shapes);
    }
}

TEST(fixed_bodies_that_never_meet_fall_as_they_would_alone)
{
    struct rig rig;
    const struct drop drops[] = {{.x = 16, .y = -12, .spin = 50},
                                 {.x = 17, .y = -12, .vx = 3, .delay = 900}};
    struct fall together[2], alone;
    rig_open(&rig, "fixed", "", SHAPES[2], "");
    assert_int_equal(simulator_run_group(rig.simulator, drops, 2, LIMIT, together, NULL).outcome,
                     OUTCOME_LEFT);
    for (int i = 0; i < 2; i++) {
        simulator_run(rig.simulator, &drops[i], LIMIT, &alone, NULL);
        assert_true(alone.hit_count > 0);
        assert_int_equal(together[i].length, alone.length);
        assert_memory_equal(together[i].path, alone.path, alone.length * sizeof *alone.path);
        fall_free(&alone);
    }
    free_falls(together, 2);
    rig_close(&rig);
}

/* The sanitized build makes an overflow here a failure. */
TEST(a_fixed_group_holds_at_the_input_limits)
{
    static const char *const keys[] = {"'gravity':1,", "'gravity':2000,"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        struct rig rig;
        rig_open(&rig, "fixed", keys[i], "'size':64},{'size':1},{'shape':'circle','size':1",
                 "'restitution':1,'friction':10,");
        for (int n = 0; n < 12; n++) {
            const struct drop drops[] = {
                {.x = 40, .y = -200, .vx = MAX_SPEED, .spin = MAX_SPIN},
                {.body = 1 + n % 2, .x = 100, .y = -200 + n, .vx = -MAX_SPEED, .spin = -MAX_SPIN}};
            struct fall falls[2];
            simulator_run_group(rig.simulator, drops, 2, 100, falls, NULL);
            assert_true(count_body_hits(falls, 2) > 0);
            free_falls(falls, 2);
        }
        rig_close(&rig);
    }
}

enum { COMPARED_GROUPS = 500, MEASURES = 2 };

/* Counts groups by their last body's frames and by their hits. Returns how many left. */
static int tally_groups(const char *engine, const char *shape, int bins[MEASURES][LIMIT + 1])
{
    struct rig rig;
    int left = 0;
    rig_open(&rig, engine, "", shape, "");
    for (int n = 0; n < COMPARED_GROUPS; n++) {
        struct drop drops[CROWD];
        struct fall falls[CROWD];
        random_group(&rig, drops);
        if (simulator_run_group(rig.simulator, drops, CROWD, LIMIT, falls, NULL).outcome ==
            OUTCOME_LEFT) {
            bins[0][falls[CROWD - 1].length]++;
            bins[1][count_body_hits(falls, CROWD)]++;
            left++;
        }
        free_falls(falls, CROWD);
    }
    rig_close(&rig);
    return left;
}

TEST(the_engines_groups_are_spread_alike)
{
    for (int i = 0; i < 3; i += 2) {
        int box2d[MEASURES][LIMIT + 1] = {0}, fixed[MEASURES][LIMIT + 1] = {0};
        const double box2d_left = tally_groups("box2d", SHAPES[i], box2d);
        const double fixed_left = tally_groups("fixed", SHAPES[i], fixed);
        assert_true(fixed_left > 0.15 * COMPARED_GROUPS);
        assert_true(fabs(box2d_left - fixed_left) < 0.08 * COMPARED_GROUPS);
        for (int measure = 0; measure < MEASURES; measure++) {
            double lead = 0; /* of one cumulative distribution over the other */
            for (int bin = 0; bin <= LIMIT; bin++) {
                lead += box2d[measure][bin] / box2d_left - fixed[measure][bin] / fixed_left;
                assert_true(fabs(lead) < 0.12);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collision_keeps_the_momentum_of_unequal_bodies),
        cmocka_unit_test(no_fixed_group_gains_energy),
        cmocka_unit_test(any_two_shapes_touch_when_they_hit_and_hardly_overlap),
        cmocka_unit_test(fixed_bodies_that_never_meet_fall_as_they_would_alone),
        cmocka_unit_test(a_fixed_group_holds_at_the_input_limits),
        cmocka_unit_test(the_engines_groups_are_spread_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
