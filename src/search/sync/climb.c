#include "search/sync/climb.h"

#include <stdlib.h>

#include "lib/base/numbers.h"
#include "lib/sync/strong_hits.h"

enum {
    PIXEL = 100,
    UNIT = 1000,       /* of a drop_start */
    RANDOM_TRIES = 12, /* the climb starts from the best of these */
    /* It ends after this many nudges that gain nothing, and this many more for each hit kept. */
    PATIENCE = 12,
    PATIENCE_A_HIT = 12,
    LEAST_GAIN = 3 * PIXEL,
    /* A nudge changes speeds by up to 2 to this power, in thousandths. */
    FIRST_NUDGE_BITS = 10,
    MOST_NUDGE_BITS = 13,
    LAG_PERCENT = 15, /* of the longest fall's time */
};

/* Follows one fall as it is simulated, and stops it at the first hit that no start can save. */
struct beat_watch {
    struct drop_tester *tester;
    const struct climb_goal *goal;
    struct strong_hit_filter filter;
    uint64_t starts[MOST_MISSES + 1]; /* those with at most that many misses so far */
    int hits_seen;
    int hits_kept, last_kept; /* strong hits that were in time, and the frame of the last */
};

/* One run, and how far it got. */
struct attempt {
    struct candidate candidate;
    int hits_kept, last_kept;
    int depth; /* where it ended */
};

static bool take_hit(struct beat_watch *watch, int frame)
{
    const struct climb_goal *goal = watch->goal;
    const uint64_t on_beat = beat_map_window(goal->map, goal->first + frame);
    for (int misses = goal->misses; misses >= 0; misses--)
        watch->starts[misses] =
            (watch->starts[misses] & on_beat) | (misses ? watch->starts[misses - 1] : 0);
    if (!watch->starts[goal->misses])
        return false;
    watch->hits_kept++;
    watch->last_kept = frame;
    return true;
}

/* A body that lags far behind the slowest steady fall would hold up those that follow it. */
static bool lags(const struct beat_watch *watch, const struct fall *fall)
{
    const int most = watch->tester->standards[fall->body].most_frames;
    const int64_t height = (int64_t)watch->tester->show->scene.field.height * PIXEL;
    const int64_t fallen = fall->path[fall->length - 1].y - fall->path[0].y;
    const int frames = fall->length - most * LAG_PERCENT / 100;
    return watch->goal->misses == 0 && frames > 0 && frames * height > most * fallen;
}

static bool keeps_time(void *context, const struct fall *so_far)
{
    struct beat_watch *watch = context;
    for (; watch->hits_seen < so_far->hit_count; watch->hits_seen++) {
        const struct hit *hit = &so_far->hits[watch->hits_seen];
        if (hit_is_strong(&watch->filter, hit) && !take_hit(watch, hit->frame))
            return false;
    }
    return !lags(watch, so_far) && judge_is_moving(watch->tester->standards, so_far);
}

static struct attempt attempt_drop(const struct beat_watch *fresh, struct drop_start start)
{
    struct beat_watch watch = *fresh;
    struct fall fall = {0};
    simulator_watch(watch.tester->simulator, keeps_time, &watch);
    struct attempt attempt = {candidate_try(watch.tester, start, &fall), watch.hits_kept,
                              watch.last_kept, fall.path[fall.length - 1].y};
    fall_free(&fall);
    return attempt;
}

static int signed_step(struct rng *rng, int bits)
{
    return rng_between(rng, -(1 << bits), 1 << bits);
}

static struct drop_start nudge(struct drop_start start, int bits, struct rng *rng)
{
    start.x += signed_step(rng, bits) / 4;
    start.vx = int_clamp(start.vx + signed_step(rng, bits), -MAX_SPEED * UNIT, MAX_SPEED * UNIT);
    start.vy = int_clamp(start.vy + signed_step(rng, bits), 0, MAX_SPEED * UNIT);
    start.spin =
        int_clamp(start.spin + signed_step(rng, bits + 2), -MAX_SPIN * UNIT, MAX_SPIN * UNIT);
    return start;
}

static bool is_done(const struct attempt *attempt)
{
    return attempt->candidate.verdict == VERDICT_GOOD;
}

static void keep_better(struct attempt *best, const struct attempt *next, int *work)
{
    *work += next->candidate.work;
    if (is_done(next) || next->depth > best->depth)
        *best = *next;
}

/* A nudge was too small if the fall ends as before, and too large if it loses an earlier hit. */
static int adapt_bits(int bits, const struct attempt *best, const struct attempt *next)
{
    const int end = next->candidate.work;
    if (next->hits_kept == best->hits_kept && abs(end - best->candidate.work) <= 1)
        return int_min(bits + 1, MOST_NUDGE_BITS);
    return end < best->last_kept - 2 * BEAT_TOLERANCE ? int_max(bits - 1, 0) : bits;
}

struct candidate climb(struct drop_tester *tester, const struct climb_goal *goal, struct rng *rng)
{
    struct beat_watch fresh = {tester, goal, .filter = strong_hit_filter_for(&tester->show->scene)};
    for (int misses = 0; misses <= goal->misses; misses++)
        fresh.starts[misses] = goal->starts;

    struct attempt best = {.candidate.verdict = VERDICT_STALLS, .depth = -INT32_MAX};
    int work = 0;
    for (int i = 0; i < RANDOM_TRIES && !is_done(&best); i++) {
        const struct attempt next = attempt_drop(&fresh, start_at_random(tester, goal->body, rng));
        keep_better(&best, &next, &work);
    }
    for (int failures = 0, bits = FIRST_NUDGE_BITS;
         !is_done(&best) && failures < PATIENCE + PATIENCE_A_HIT * best.hits_kept;) {
        const struct attempt next = attempt_drop(&fresh, nudge(best.candidate.start, bits, rng));
        failures = next.depth > best.depth + LEAST_GAIN ? 0 : failures + 1;
        bits = adapt_bits(bits, &best, &next);
        keep_better(&best, &next, &work);
    }
    simulator_watch(tester->simulator, judge_is_moving, tester->standards);
    best.candidate.work = work;
    return best.candidate;
}
