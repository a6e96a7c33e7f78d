#include "shuffle/sync/beat_worth.h"

#include "lib/base/numbers.h"

enum {
    HIT_WORTH = 5,
    INEXACT_COST = 2,      /* a hit one frame from its beat */
    MISS_COST = 1500,      /* so that no launch with a miss is worth making */
    NEEDED_MISS_COST = 25, /* where most shots miss, and the screen would else stay empty */
    NOTE_WORTH = 200,      /* the first hit on a note of the tune */
    GRID_WORTH = 12,       /* the first hit on any other beat */
    NOISE = 8,             /* so that each seed has its own order */

    RETURN_COST = 120, /* a shot again soon; less with each launch between */
    RETURN_SPAN = 11,
    TWICE_RUNNING_COST = 200,
    PAIR_COST = 15, /* two in the same order as before */
    SAME_BODY_COST = 30,
};

static int noise_of(uint64_t seed, struct timed_shot launch)
{
    uint32_t noise = ((uint32_t)seed * 7919u + (uint32_t)launch.shot) * 0x9E3779B1u;
    noise = (noise ^ (uint32_t)launch.start) * 0x85EBCA6Bu;
    return (int)((noise >> 16) * NOISE >> 16);
}

static int beat_worth(const struct beat_task *task)
{
    return task->scene->sync.source == SYNC_CHANNEL ? NOTE_WORTH : GRID_WORTH;
}

int usual_launch_worth(const struct beat_rules *rules)
{
    const struct beat_task *task = rules->task;
    const int64_t all_beats = (int64_t)task->map->beats.count * beat_worth(task);
    return LAUNCH_WORTH +
           (int)(all_beats * rules->mean_body_frames / task->slots / task->map->beats.length);
}

int launch_worth(const struct beat_rules *rules, struct timed_shot launch, uint64_t *struck)
{
    const struct beat_task *task = rules->task;
    const struct beat_map *map = task->map;
    const struct rhythm *rhythm = &task->rhythms[launch.shot];
    int worth = rhythm->body_frames * LAUNCH_WORTH / rules->mean_body_frames +
                noise_of(task->scene->seed, launch);
    for (int i = 0; i < rhythm->hit_count; i++) {
        const int frame = launch.start + rhythm->hits[i], distance = map->distances[frame];
        if (distance > BEAT_TOLERANCE) {
            worth -= rules->keeps_time ? MISS_COST : NEEDED_MISS_COST;
            continue;
        }
        const int ahead = map->numbers[frame] - map->numbers[launch.start];
        const uint64_t beat = ahead < WINDOW_FRAMES ? UINT64_C(1) << ahead : 0;
        worth += HIT_WORTH - distance * INEXACT_COST;
        if (beat & ~*struck && !rules->pinned_beats[map->numbers[frame]] &&
            map->numbers[frame] >= rules->first_wanted_beat)
            worth += beat_worth(task);
        *struck |= beat;
    }
    return worth;
}

void add_repeat_costs(const struct beat_rules *rules, const struct recent_shots *recent, int sign,
                      int *costs)
{
    const struct beat_task *task = rules->task;
    const int span = int_min(int_max(RETURN_SPAN, task->slots), task->count - 1);
    for (int i = 0; i < recent->count; i++) {
        int cost = i < span ? RETURN_COST * (span - i) / span : 0;
        if (i == 0 && span > 0)
            cost += TWICE_RUNNING_COST;
        if (i + 1 < recent->count && recent->shots[i + 1] == recent->shots[0] && span > 1)
            cost += PAIR_COST;
        costs[recent->shots[i]] += sign * cost;
    }
}

/* The last few launches should each be of another body, as far as the scene has that many. */
int same_body_cost(const struct beat_rules *rules, const struct recent_shots *recent, int shot)
{
    const struct rhythm *rhythms = rules->task->rhythms;
    int cost = 0;
    for (int i = 0; i < int_min(recent->count, rules->task->scene->body_count - 1); i++)
        cost += rhythms[recent->shots[i]].body == rhythms[shot].body ? SAME_BODY_COST : 0;
    return cost;
}
