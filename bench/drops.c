/*
 * Tries the plain loop's kind of random drops in one process.
 * usage: drops COUNT [each] < SCENE
 * Prints drops a second, or with `each` one line a drop: whether it left the field, its frames,
 * its hits, its last x, and its deepest penetration.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "lib/base/rng.h"
#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "simulate/simulate.h"

enum { PLAIN_LOOP_FRAMES = 250, LONG_FALL_FRAMES = 1000 };

static double uniform(struct rng *rng, int least, int most)
{
    return rng_between(rng, least * 100, most * 100) / 100.0;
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
        struct drop drop = {.y = -10};
        drop.x = uniform(&rng, 20, 140);
        drop.angle = uniform(&rng, 0, 90);
        drop.vx = uniform(&rng, -20, 20);
        drop.vy = uniform(&rng, 0, 30);
        drop.spin = uniform(&rng, -229, 229);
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
    if (ok)
        try_drops(simulator, atoi(argv[1]), argc > 2);
    simulator_free(simulator);
    scene_free(&scene);
    json_decref(doc);
    return cli_finish(&diag, ok);
}
