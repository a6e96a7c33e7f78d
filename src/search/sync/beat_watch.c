#include "search/sync/beat_watch.h"

#include "lib/base/numbers.h"
#include "lib/sync/strong_hits.h"
#include "quantize/quantize.h"

enum {
    PIXEL = 100,
    LAG_PERCENT = 15,     /* of the longest fall's time */
    LEAD_PERCENT = 10,    /* of the shortest fall's */
    MEETING_PERCENT = 50, /* of the field's height, by which a group's body must hit another */
};

struct watched_body {
    const struct hit *hits; /* the simulator's list, which tells the bodies apart */
    struct strong_hit_filter filter;
    int hits_seen;
    bool has_met;
};

struct beat_watch {
    struct drop_tester *tester;
    const struct climb_goal *goal;
    int first;                        /* of the window for the first release */
    uint64_t starts[MOST_MISSES + 1]; /* those with at most that many misses so far */
    struct watched_body bodies[MOST_TIMED_MEMBERS];
    struct watched_run run;
};

static bool take_hit(struct beat_watch *watch, int frame)
{
    const struct climb_goal *goal = watch->goal;
    const uint64_t on_beat = beat_map_window(goal->map, watch->first + frame);
    for (int misses = goal->misses; misses >= 0; misses--)
        watch->starts[misses] =
            (watch->starts[misses] & on_beat) | (misses ? watch->starts[misses - 1] : 0);
    if (!watch->starts[goal->misses])
        return false;
    watch->run.hits_kept++;
    watch->run.last_kept = frame;
    return true;
}

/* The cue leaves one start: that on which this frame of the cued drop's path is the cue's. */
static bool meet_cue(struct beat_watch *watch, int frame)
{
    const struct climb_goal *goal = watch->goal;
    const int start = floor_mod(goal->cue->frame - frame - goal->first, goal->map->beats.length);
    for (int misses = 0; misses <= goal->misses; misses++)
        watch->starts[misses] &= window_between(0, start, start);
    return watch->starts[goal->misses];
}

static int first_visible_frame(const struct beat_watch *watch, const struct fall *fall)
{
    const struct show *show = watch->tester->show;
    struct segment rough;
    quantize_roughly(&show->scene, &show->sprites[fall->body], fall, &rough);
    const int first = rough.first_frame;
    segment_free(&rough);
    return first;
}

/* Takes a body's next hit. A cued one must be strong, and stays where its cue puts it. */
static bool watch_hit(struct beat_watch *watch, struct watched_body *body, const struct fall *fall)
{
    const struct cue *cue =
        body == &watch->bodies[watch->goal->count - 1] ? watch->goal->cue : NULL;
    const struct hit *hit = &fall->hits[body->hits_seen++];
    const bool is_strong = hit_is_strong(&body->filter, hit);
    if (cue && cue->hit == body->hits_seen)
        return is_strong && meet_cue(watch, hit->frame);
    if (cue && cue->hit == 0 && body->hits_seen == 1 &&
        !meet_cue(watch, first_visible_frame(watch, fall)))
        return false;
    body->has_met |= is_strong && hit->on_body;
    return !is_strong || take_hit(watch, fall->delay + hit->frame);
}

static int64_t field_height(const struct beat_watch *watch)
{
    return (int64_t)watch->tester->show->scene.field.height * PIXEL;
}

static int fallen(const struct fall *fall)
{
    return fall->length ? fall->path[fall->length - 1].y - fall->path[0].y : 0;
}

/* A body that lags far behind the slowest steady fall would hold up those that follow it. */
static bool lags(const struct beat_watch *watch, const struct fall *fall)
{
    const int most = watch->tester->standards[fall->body].most_frames;
    const int frames = fall->length - most * LAG_PERCENT / 100;
    return watch->goal->misses == 0 && frames > 0 &&
           frames * field_height(watch) > (int64_t)most * fallen(fall);
}

/* And one far ahead of the quickest would leave too soon. */
static bool hurries(const struct beat_watch *watch, const struct fall *fall)
{
    const int least = watch->tester->standards[fall->body].least_frames;
    const int frames = fall->length + least * LEAD_PERCENT / 100;
    return watch->goal->misses == 0 && !watch->goal->may_hurry &&
           frames * field_height(watch) <
               (int64_t)least * int_min(fallen(fall), (int)field_height(watch));
}

static bool keeps_time(void *context, const struct fall *so_far)
{
    struct beat_watch *watch = context;
    struct watched_body *body = watch->bodies;
    while (body->hits && body->hits != so_far->hits)
        body++;
    body->hits = so_far->hits;
    while (body->hits_seen < so_far->hit_count)
        if (!watch_hit(watch, body, so_far))
            return false;
    const bool stays_alone = watch->goal->count > 1 && !body->has_met &&
                             (int64_t)fallen(so_far) * 100 > field_height(watch) * MEETING_PERCENT;
    return !stays_alone && !lags(watch, so_far) && !hurries(watch, so_far) &&
           judge_is_moving(watch->tester->standards, so_far);
}

static struct beat_watch watch_for(struct drop_tester *tester, const struct climb_goal *goal,
                                   const struct group_start *start)
{
    const int lead = goal->cue ? start->delays[start->count - 1] : 0;
    struct beat_watch watch = {tester, goal,
                               .first = floor_mod(goal->first - lead, goal->map->beats.length)};
    for (int misses = 0; misses <= goal->misses; misses++)
        watch.starts[misses] = goal->starts;
    for (int i = 0; i < start->count; i++)
        watch.bodies[i].filter = strong_hit_filter_for(&tester->show->scene);
    return watch;
}

struct watched_run beat_watch_run(struct drop_tester *tester, const struct climb_goal *goal,
                                  const struct group_start *start)
{
    struct beat_watch watch = watch_for(tester, goal, start);
    struct drop drops[MOST_TIMED_MEMBERS];
    struct fall falls[MOST_TIMED_MEMBERS];
    struct fall_report reports[MOST_TIMED_MEMBERS];
    int limit = 0;
    for (int i = 0; i < start->count; i++) {
        const struct standards *standards = &tester->standards[start->members[i].body];
        limit = int_max(limit, standards->most_frames + standards->time_unit / 2);
    }
    group_start_to_drops(start, drops);
    simulator_watch(tester->simulator, keeps_time, &watch);
    const struct group_result result =
        simulator_run_group(tester->simulator, drops, start->count, limit, falls, reports);
    simulator_watch(tester->simulator, judge_is_moving, tester->standards);

    struct watched_run run = watch.run;
    run.keeps_time = result.outcome == OUTCOME_LEFT;
    for (int i = 0; i < start->count; i++) {
        /* A group whose bodies have met is well on its way, however high up that was. */
        run.depth += fallen(&falls[i]) +
                     watch.bodies[i].has_met * (int)(field_height(&watch) * MEETING_PERCENT / 100);
        run.end = int_max(run.end, start->delays[i] + falls[i].length);
        run.work += falls[i].length + 1;
        fall_free(&falls[i]);
    }
    return run;
}
