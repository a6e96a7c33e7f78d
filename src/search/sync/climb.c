#include "search/sync/climb.h"

#include <stdlib.h>

#include "lib/base/numbers.h"
#include "romlink/romlink.h"
#include "search/groups/group_climb.h"
#include "search/sync/beat_watch.h"

enum {
    UNIT = 1000, /* of a drop_start */
    /* The climb starts from the best of this many tries. Few random groups meet at all. */
    RANDOM_TRIES = 12,
    RANDOM_GROUP_TRIES = 60,
    /* It ends after this many nudges that gain nothing, and this many more for each hit kept. */
    PATIENCE = 12,
    PATIENCE_A_HIT = 12,
    LEAST_GAIN = 300, /* in depth */
    /* A nudge changes speeds by up to 2 to this power, in thousandths. */
    FIRST_NUDGE_BITS = 10,
    MOST_NUDGE_BITS = 13,
    LONGEST_WAIT_PERCENT = 70, /* of a time unit, between a group's releases */
    MOST_HURRY = 4,
};

struct climber {
    struct drop_tester *tester;
    const struct climb_goal *goal;
    struct group_start start; /* the best so far */
    struct watched_run best;
    struct candidate *members;
    bool is_done;
    int work;
};

static bool lone_drop_passes(const struct climber *climber, const struct group_start *start)
{
    struct fall fall = {0};
    climber->members[0] = candidate_try(climber->tester, start->members[0], &fall);
    fall_free(&fall);
    return climber->members[0].verdict == VERDICT_GOOD;
}

/* Only its packed segments tell whether the kernel can show a group. */
static bool group_passes(const struct climber *climber, const struct group_start *start)
{
    const struct show *show = climber->tester->show;
    struct group_standards standards = {.end = start->count, .must_hit = true};
    const struct easing fewer_pegs = {{[STANDARD_PEGS] = 1}}; /* another body stands for one */
    for (int body = 0; body < show->scene.body_count; body++)
        standards.bodies[body] = standards_eased(&climber->tester->standards[body], &fewer_pegs);
    struct group_trial trial = group_try(climber->tester, start, &standards, SEGMENTS_PACKED);
    for (int i = 0; trial.is_good && i < trial.count; i++) {
        struct candidate *member = &climber->members[i];
        *member = (struct candidate){.start = start->members[i], .segment = trial.segments[i]};
        member->bytes = int_max(1, cartridge_segment_cost(show, &member->segment));
        summary_make(&member->summary, &show->scene, &member->segment);
        trial.segments[i] = (struct segment){0};
    }
    group_trial_free(&trial);
    return trial.is_good;
}

/* Keeps the start if it gets further than the best. */
static struct watched_run attempt(struct climber *climber, const struct group_start *start)
{
    const struct watched_run run = beat_watch_run(climber->tester, climber->goal, start);
    climber->work += run.work;
    if (run.keeps_time) {
        climber->work += run.work;
        climber->is_done = (start->count > 1 ? group_passes : lone_drop_passes)(climber, start);
    }
    /* One that leaves in time but is not worth watching has no hit left to change. */
    if (!run.keeps_time && run.depth > climber->best.depth) {
        climber->best = run;
        climber->start = *start;
    }
    return run;
}

static void draw_start(const struct climber *climber, struct group_start *start, struct rng *rng)
{
    const struct drop_tester *tester = climber->tester;
    const int longest_wait = tester->standards->time_unit * LONGEST_WAIT_PERCENT / 100;
    start->members[0] = start_at_random(tester, climber->goal->bodies[0], rng);
    for (int i = 1; i < start->count; i++) {
        start->members[i].body = climber->goal->bodies[i];
        group_redraw_member(start, i, tester, rng);
        start->delays[i] = start->delays[i - 1] + rng_below(rng, longest_wait + 1);
    }
    /* At the usual speeds the first hit always comes about as late, which may be between beats. */
    if (climber->goal->may_hurry)
        start->members[start->count - 1].vy *= rng_between(rng, 1, MOST_HURRY);
}

static int nudged(int value, int bits, int limit, struct rng *rng)
{
    return int_clamp(value + rng_between(rng, -(1 << bits), 1 << bits), -limit * UNIT,
                     limit * UNIT);
}

static void nudge(struct drop_start *start, int bits, struct rng *rng)
{
    start->x = nudged(start->x, int_max(bits - 2, 0), MAX_COORDINATE, rng);
    start->vx = nudged(start->vx, bits, MAX_SPEED, rng);
    start->vy = int_max(0, nudged(start->vy, bits, MAX_SPEED, rng));
    start->spin = nudged(start->spin, bits + 2, MAX_SPIN, rng);
}

/* A nudge was too small if the run ends as before, and too large if it loses an earlier hit. */
static int adapt_bits(int bits, const struct watched_run *before, const struct watched_run *next)
{
    if (next->hits_kept == before->hits_kept && abs(next->end - before->end) <= 1)
        return int_min(bits + 1, MOST_NUDGE_BITS);
    return next->end < before->last_kept - 2 * BEAT_TOLERANCE ? int_max(bits - 1, 0) : bits;
}

bool climb(struct drop_tester *tester, const struct climb_goal *goal, struct rng *rng,
           struct candidate *members, int *work)
{
    struct climber climber = {tester, goal, .best.depth = -INT32_MAX, .members = members};
    struct group_start start = {.count = goal->count};
    const int tries = goal->count > 1 ? RANDOM_GROUP_TRIES : RANDOM_TRIES;
    for (int i = 0; i < tries && !climber.is_done; i++) {
        draw_start(&climber, &start, rng);
        attempt(&climber, &start);
    }
    if (climber.start.count == 0)
        climber.start = start;
    for (int failures = 0, bits = FIRST_NUDGE_BITS;
         !climber.is_done && failures < PATIENCE + PATIENCE_A_HIT * climber.best.hits_kept;) {
        const struct watched_run before = climber.best;
        start = climber.start;
        for (int i = 0; i < start.count; i++)
            nudge(&start.members[i], bits, rng);
        const struct watched_run next = attempt(&climber, &start);
        failures = climber.best.depth > before.depth + LEAST_GAIN ? 0 : failures + 1;
        bits = adapt_bits(bits, &before, &next);
    }
    *work += climber.work;
    return climber.is_done;
}
