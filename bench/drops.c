/*
 * Tries the plain loop's kind of random drops in one process.
 * usage: drops COUNT [each | groups] < SCENE
 * Prints drops a second, or with `each` one line a drop: whether it left the field, its frames,
 * its hits, its last x, and its deepest penetration. With `groups` the line is of four drops that
 * come down together: the frames and the x are the last one's, and the rest is between bodies.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "lib/base/rng.h"
#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "simulate/simulate.h"

enum { PLAIN_LOOP_FRAMES = 250, LONG_FALL_FRAMES = 1000, GROUP_DROPS = 4, GROUP_WAIT = 20 };

static double uniform(struct rng *rng, int least, int most)
{
    return rng_between(rng, least * 100, most * 100) / 100.0;
}

static struct drop random_drop(struct rng *rng)
{
    struct drop drop = {.y = -10};
    drop.x = uniform(rng, 20, 140);
    drop.angle = uniform(rng, 0, 90);
    drop.vx = uniform(rng, -20, 20);
    drop.vy = uniform(rng, 0, 30);
    drop.spin = uniform(rng, -229, 229);
    return drop;
}

/* Wall-clock time, as in the plain loop. */
static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void try_drops(struct simulator *simulator, int count, bool each)
{
    struct rng rng = rng_start(1, 0);
    const double start = seconds_now();
    for (int i = 0; i < count; i++) {
        const struct drop drop = random_drop(&rng);
        struct fall fall;
        struct fall_report report;
        const enum outcome outcome = simulator_run(
            simulator, &drop, each ? LONG_FALL_FRAMES : PLAIN_LOOP_FRAMES, &fall, &report);
        if (each)
            printf("%d %d %d %.2f %.2f\n", outcome == OUTCOME_LEFT, fall.length, fall.hit_count,
                   fall.path[fall.length - 1].x / 100.0, report.deepest / 100.0);
        fall_free(&fall);
    }
    if (!each)
        printf("%.0f\n", count / (seconds_now() - start));
}

static void try_group(struct simulator *simulator, struct rng *rng)
{
    struct drop drops[GROUP_DROPS];
    struct fall falls[GROUP_DROPS];
    for (int i = 0; i < GROUP_DROPS; i++) {
        drops[i] = random_drop(rng);
        drops[i].x = i > 0 ? drops[0].x + uniform(rng, -8, 8) : drops[0].x;
        drops[i].vy += 30;
        drops[i].delay = i * GROUP_WAIT;
    }
    const struct group_result result =
        simulator_run_group(simulator, drops, GROUP_DROPS, LONG_FALL_FRAMES, falls, NULL);
    const struct fall *last = &falls[GROUP_DROPS - 1];
    int hits = 0;
    for (int i = 0; i < GROUP_DROPS; i++)
        for (int j = 0; j < falls[i].hit_count; j++)
            hits += falls[i].hits[j].on_body && falls[i].hits[j].other > i;
    if (result.outcome != OUTCOME_STARTS_INSIDE)
        printf("%d %d %d %.2f %.2f\n", result.outcome == OUTCOME_LEFT, last->length, hits,
               last->path[last->length - 1].x / 100.0, result.deepest / 100.0);
    for (int i = 0; i < GROUP_DROPS; i++)
        fall_free(&falls[i]);
}

static void try_groups(struct simulator *simulator, int count)
{
    struct rng rng = rng_start(1, 0);
    for (int i = 0; i < count; i++)
        try_group(simulator, &rng);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return STATUS_USAGE;
    struct diag diag = {.program = "drops"};
    json_t *doc = doc_read(&(struct doc_source){.reader = STAGE_SIMULATE}, &diag);
    if (!doc)
        return cli_finish(&diag, false);
    struct scene scene;
    scene_read(json_object_get(doc, "scene"), &scene);
    struct simulator *simulator = simulator_new(&scene, &diag);
    const bool ok = simulator != NULL;
    if (ok && argc > 2 && strcmp(argv[2], "groups") == 0)
        try_groups(simulator, atoi(argv[1]));
    else if (ok)
        try_drops(simulator, atoi(argv[1]), argc > 2);
    simulator_free(simulator);
    scene_free(&scene);
    json_decref(doc);
    return cli_finish(&diag, ok);
}
