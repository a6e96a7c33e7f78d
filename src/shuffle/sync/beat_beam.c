#include "shuffle/sync/beat_beam.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/sync/beat_worth.h"

enum {
    MOST_WIDTH = 24,
    EFFORT = 500000, /* the width, times the frames, times the starts that a window holds */
    SAMPLED_WINDOWS = 16,
    SLACK_A_CHAIN = 16, /* see extend_all */
    FIRST_PLAY_WORTH = 100,
    FEW_SHOTS = 64, /* in a window; then each is tried on more than its earliest start */
    STARTS_TRIED = 3,
    SAMPLED_FOLLOWERS = 12,
    NO_CHAIN = -1,
};

/* A launch, and through `before` all that came before it. */
struct launch_chain {
    struct timed_shot last;
    int before;
    int64_t worth;
    int64_t rank;    /* its worth, less the time that its last shot makes a follower wait */
    uint64_t struck; /* as for launch_worth, from the last start */
};

/* The best chains that end on one frame, in order of rank. */
struct frame_chains {
    int count;
    struct launch_chain chains[];
};

struct beat_beam {
    struct beat_rules *rules;
    const struct beat_task *task;
    int end, width;
    int least_wait; /* keeps launches from coming in bursts */
    int *wait_costs;
    struct frame_chains **frames;

    /* The chains that have been extended, and for each the set of shots that it has played. */
    struct launch_chain *chains;
    uint8_t *played;
    int chain_count, capacity, set_bytes;

    /* About the chain that is being extended. */
    struct recent_shots recent;
    int *repeat_costs;
    uint16_t *in_flight; /* from its last start on */
};

static void weigh_waits(struct beat_beam *beam)
{
    const struct beat_task *task = beam->task;
    const int samples = int_min(task->count, SAMPLED_FOLLOWERS);
    int64_t total = 0;
    for (int shot = 0; shot < task->count; shot++) {
        for (int i = 0; i < samples; i++)
            beam->wait_costs[shot] += task->delay(task->context, shot, i * task->count / samples);
        total += beam->wait_costs[shot];
    }
    /* A wait of the mean length costs what a launch would earn in that time. */
    const int64_t worth = usual_launch_worth(beam->rules);
    for (int shot = 0; shot < task->count; shot++)
        beam->wait_costs[shot] = (int)(worth * beam->wait_costs[shot] * task->count / (total + 1));
}

static bool is_worth_keeping(const struct beat_beam *beam, const struct launch_chain *chain)
{
    const struct frame_chains *kept = beam->frames[chain->last.start];
    return !kept || kept->count < beam->width || chain->rank > kept->chains[kept->count - 1].rank;
}

/* Of the chains that end with the same shot on the same frame, only the best stays. */
static void keep_chain(struct beat_beam *beam, const struct launch_chain *chain)
{
    struct frame_chains **slot = &beam->frames[chain->last.start];
    if (!*slot)
        *slot = memory_new(1, sizeof **slot + (size_t)beam->width * sizeof *chain);
    struct frame_chains *kept = *slot;
    int at = 0;
    while (at < kept->count && kept->chains[at].last.shot != chain->last.shot)
        at++;
    if (at == kept->count && kept->count < beam->width)
        kept->count++;
    else if (chain->rank <= kept->chains[at = int_min(at, kept->count - 1)].rank)
        return;
    for (; at > 0 && kept->chains[at - 1].rank < chain->rank; at--)
        kept->chains[at] = kept->chains[at - 1];
    kept->chains[at] = *chain;
}

static bool has_played(const struct beat_beam *beam, int chain, int shot)
{
    return beam->played[(size_t)chain * beam->set_bytes + shot / 8] >> shot % 8 & 1;
}

/* Between even beats a shot has no place of its own, and must be urged to take its turn. */
static int first_play_worth(const struct beat_task *task, int shot)
{
    if (task->prices)
        return -task->prices[shot];
    return task->scene->sync.source == SYNC_FRAMES ? FIRST_PLAY_WORTH : 0;
}

/* Returns false if the screen has no room for the launch. */
static bool offer(struct beat_beam *beam, int number, struct timed_shot launch)
{
    const struct beat_task *task = beam->task;
    const struct launch_chain *before = &beam->chains[number];
    const int age = launch.start - before->last.start;
    const int passed = task->map->numbers[launch.start] - task->map->numbers[before->last.start];
    struct launch_chain chain = {launch, number,
                                 .struck = passed < WINDOW_FRAMES ? before->struck >> passed : 0};
    chain.worth = before->worth + launch_worth(beam->rules, launch, &chain.struck) -
                  beam->repeat_costs[launch.shot] -
                  same_body_cost(beam->rules, &beam->recent, launch.shot);
    if (!has_played(beam, number, launch.shot))
        chain.worth += first_play_worth(task, launch.shot);
    chain.rank = chain.worth - beam->wait_costs[launch.shot];
    if (!is_worth_keeping(beam, &chain))
        return true;
    const int reach = beam->rules->reach;
    if (!beat_rules_have_room(beam->rules, launch, beam->in_flight + int_min(age, reach),
                              reach - age))
        return false;
    keep_chain(beam, &chain);
    return true;
}

/* The first frame, `least` or later, that the delays allow. It may stop early past `enough`. */
static int earliest_start(struct beat_beam *beam, int number, int shot, int least, int enough)
{
    const struct launch_chain *chain = &beam->chains[number];
    for (; chain->before != NO_CHAIN && least <= enough &&
           chain->last.start + beam->task->rhythms[chain->last.shot].length > least;
         chain = &beam->chains[chain->before])
        least = int_max(least,
                        chain->last.start + beat_rules_delay(beam->rules, chain->last.shot, shot));
    return least;
}

/* Returns the first start that it offered, or INT_MAX. */
static int offer_window(struct beat_beam *beam, int number, int window, int least, int most)
{
    const struct start_list *list = beat_rules_window(beam->rules, window);
    const int first = window * WINDOW_FRAMES;
    const uint64_t wanted = window_between(first, least, most);
    int soonest = INT_MAX;
    for (const struct shot_starts *at = list->items; at < list->items + list->count; at++) {
        uint64_t starts = at->starts & wanted;
        if (!starts)
            continue;
        const int latest = first + WINDOW_FRAMES - 1 - __builtin_clzll(starts);
        starts &=
            window_between(first, earliest_start(beam, number, at->shot, least, latest), most);
        for (int left = list->count > FEW_SHOTS ? 1 : STARTS_TRIED; starts && left > 0;
             starts &= starts - 1) {
            const int start = first + __builtin_ctzll(starts);
            if (offer(beam, number, (struct timed_shot){at->shot, start})) {
                soonest = int_min(soonest, start);
                left--;
            }
        }
    }
    return soonest;
}

static void look_back(struct beat_beam *beam, int number)
{
    const int now = beam->chains[number].last.start, reach = beam->rules->reach;
    memset(beam->in_flight, 0, (size_t)reach * sizeof *beam->in_flight);
    beam->recent.count = 0;
    for (const struct launch_chain *chain = &beam->chains[number]; chain->before != NO_CHAIN;
         chain = &beam->chains[chain->before]) {
        const struct rhythm *rhythm = &beam->task->rhythms[chain->last.shot];
        const int passed = now - chain->last.start;
        if (beam->recent.count < RECENT_LAUNCHES)
            beam->recent.shots[beam->recent.count++] = chain->last.shot;
        else if (passed >= reach)
            break;
        for (int age = passed; age < rhythm->length; age++)
            beam->in_flight[age - passed] += rhythm->in_flight[age];
    }
}

/* Offers every next launch from frame `least` until half a fall after the first that fits. */
static void extend(struct beat_beam *beam, int number, int least)
{
    look_back(beam, number);
    add_repeat_costs(beam->rules, &beam->recent, 1, beam->repeat_costs);
    int most = beam->end - 1;
    for (int window = least / WINDOW_FRAMES; window * WINDOW_FRAMES <= most; window++) {
        const int soonest = offer_window(beam, number, window, least, most);
        if (soonest < most)
            most = int_min(most, soonest + beam->rules->mean_length / 2);
    }
    add_repeat_costs(beam->rules, &beam->recent, -1, beam->repeat_costs);
}

static int store_chain(struct beat_beam *beam, const struct launch_chain *chain)
{
    if (beam->chain_count == beam->capacity) {
        beam->capacity = 2 * beam->capacity + 1;
        beam->chains = memory_resize(beam->chains, beam->capacity, sizeof *chain);
        beam->played = memory_resize(beam->played, beam->capacity, beam->set_bytes);
    }
    uint8_t *played = beam->played + (size_t)beam->chain_count * beam->set_bytes;
    memset(played, 0, beam->set_bytes);
    if (chain->before != NO_CHAIN) {
        memcpy(played, beam->played + (size_t)chain->before * beam->set_bytes, beam->set_bytes);
        played[chain->last.shot / 8] |= (uint8_t)(1 << chain->last.shot % 8);
    }
    beam->chains[beam->chain_count] = *chain;
    return beam->chain_count++;
}

/* A loop must have a launch on frame 0, so there any shot will do, however many hits it misses. */
static void start_chains(struct beat_beam *beam, bool from_zero)
{
    const int root = store_chain(beam, &(struct launch_chain){.before = NO_CHAIN});
    for (int shot = 0; from_zero && shot < beam->task->count; shot++)
        if (beam->task->rhythms[shot].span == 0 && beat_rules_safe_starts(beam->rules, shot, 0) & 1)
            offer(beam, root, (struct timed_shot){shot, 0});
    if (!beam->frames[0])
        extend(beam, root, int_max(beam->task->first_free, beam->task->map->beats.loop));
}

/* A chain that ranks well below one that ended earlier can hardly catch up, and is dropped. */
static int extend_all(struct beat_beam *beam)
{
    const int slack = usual_launch_worth(beam->rules) / 4 + beam->width * SLACK_A_CHAIN;
    int best = 0;
    int64_t best_rank = INT64_MIN / 2;
    for (int frame = 0; frame < beam->end; frame++) {
        const struct frame_chains *kept = beam->frames[frame];
        for (int i = 0; kept && i < kept->count && kept->chains[i].rank > best_rank - slack; i++) {
            const int number = store_chain(beam, &kept->chains[i]);
            if (best == 0 || kept->chains[i].worth > beam->chains[best].worth)
                best = number;
            if (kept->chains[i].rank > best_rank)
                best_rank = kept->chains[i].rank;
            extend(beam, number, int_max(frame + beam->least_wait, beam->task->first_free));
        }
        free(beam->frames[frame]);
    }
    return best;
}

static struct timed_shots list_chain(const struct beat_beam *beam, int number)
{
    int count = 0;
    for (int at = number; at > 0; at = beam->chains[at].before)
        count++;
    struct timed_shot *backwards = NEW_ARRAY(struct timed_shot, count);
    for (int at = number, i = 0; at > 0; at = beam->chains[at].before)
        backwards[i++] = beam->chains[at].last;
    struct timed_shots list = {0};
    while (count > 0)
        timed_shots_add(&list, backwards[--count]);
    free(backwards);
    return list;
}

static int affordable_width(struct beat_rules *rules, int end)
{
    int starts = SAMPLED_WINDOWS;
    for (int i = 0; i < SAMPLED_WINDOWS; i++) {
        const struct start_list *list =
            beat_rules_window(rules, (end - 1) / WINDOW_FRAMES * i / SAMPLED_WINDOWS);
        for (int shot = 0; shot < list->count; shot++)
            starts += __builtin_popcountll(list->items[shot].starts);
    }
    return int_min(EFFORT * SAMPLED_WINDOWS / starts / end + 1, MOST_WIDTH);
}

struct timed_shots beat_beam_search(struct beat_rules *rules, int end, bool from_zero)
{
    const struct beat_task *task = rules->task;
    struct beat_beam beam = {
        .rules = rules,
        .task = task,
        .end = end,
        .width = affordable_width(rules, end),
        .least_wait = int_max(1, rules->mean_body_frames / task->slots * 2 / 3),
        .wait_costs = NEW_ARRAY(int, task->count),
        .frames = NEW_ARRAY(struct frame_chains *, end),
        .set_bytes = task->count / 8 + 1,
        .repeat_costs = NEW_ARRAY(int, task->count),
        .in_flight = NEW_ARRAY(uint16_t, rules->reach + 1),
    };
    weigh_waits(&beam);
    start_chains(&beam, from_zero);
    const struct timed_shots list = list_chain(&beam, extend_all(&beam));
    free(beam.wait_costs);
    free(beam.frames);
    free(beam.chains);
    free(beam.played);
    free(beam.repeat_costs);
    free(beam.in_flight);
    return list;
}
