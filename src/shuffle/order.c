#include "shuffle/order.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/repetition.h"

enum {
    MOST_BEAM_WIDTH = 64,
    BEAM_EFFORT = 2000000, /* moves to weigh in a whole script */
    MOST_SLOTS = 64,
    /* Costs by chance, so that each seed has its own order, in percent of a usual wait. */
    NOISE = 4,
    FIRST_NOISE = 1000, /* or every seed would open the same way */
};

/* The first steps of an order. Costs are in 1 / PACE_ONE frames. */
struct partial_order {
    uint64_t used; /* a bit for each of the choices */
    int64_t cost;  /* without the time that it takes */
    int start, last, before_last;
    int finish;                 /* when whatever comes after these choices can begin */
    int ready[MAX_CHOICES];     /* by the matrix */
    int vacancy[MOST_SLOTS];    /* when each place on screen falls free; the soonest is first */
    uint8_t steps[MAX_CHOICES]; /* indexes into the choices */
};

struct order_move {
    int64_t rank, cost;
    uint64_t used;
    int plan, pick, start;
};

struct planner {
    const struct schedule_limits *limits;
    int origin; /* the start of the first launch */
    int pace, width;
    int slots;     /* 0 if a count of bodies in flight says nothing about the screen */
    int *mean_out; /* each shot's mean delay as a leader, as a cost */
    int *mean_in;  /* and as a follower */
    struct repetitions repetitions;
    bool has_planned;
    struct partial_order *plans, *next_plans;
    struct order_move *moves;
};

/* What one call of planner_order works on. */
struct order_query {
    const struct planner *planner;
    const struct schedule *schedule;
    const struct choices *choices;
    int index, steps;
    bool closing;
    int leads[MAX_CHOICES]; /* frames from each one's launch to the finish */
    uint32_t salt;
    int first_noise;
    /* For the choices alone, to be at hand. */
    int delays[MAX_CHOICES][MAX_CHOICES];
    int mean_in[MAX_CHOICES];
};

static void weigh_shots(struct planner *planner)
{
    const struct separation *separation = &planner->limits->separation;
    const int count = separation->count;
    int64_t total = 0;
    for (int leader = 0; leader < count; leader++)
        for (int follower = 0; follower < count; follower++) {
            const int delay = int_min(separation_delay(separation, leader, follower), INT16_MAX);
            planner->mean_out[leader] += delay;
            planner->mean_in[follower] += delay;
            total += delay;
        }
    /* Where most pairs never meet, a launch takes far less time than the mean delay. */
    const int64_t mean = total * PACE_ONE / count / count;
    const int64_t weight =
        mean > planner->pace ? (int64_t)planner->pace * PACE_ONE / mean : PACE_ONE;
    for (int i = 0; i < count; i++) {
        planner->mean_out[i] = (int)(planner->mean_out[i] * weight / count);
        planner->mean_in[i] = (int)(planner->mean_in[i] * weight / count);
    }
}

struct planner *planner_new(const struct schedule_limits *limits, int origin, int pace,
                            int expected_launches)
{
    const int count = limits->shots.count, slots = limits->show->scene.max_on_screen;
    struct planner *planner = NEW_ARRAY(struct planner, 1);
    planner->limits = limits;
    planner->origin = origin;
    planner->pace = pace;
    planner->slots = !limits->camera->is_whole || slots > MOST_SLOTS ? 0 : slots;
    planner->width = int_clamp(BEAM_EFFORT / expected_launches / int_min(count, MAX_CHOICES), 1,
                               MOST_BEAM_WIDTH);
    planner->mean_out = NEW_ARRAY(int, count);
    planner->mean_in = NEW_ARRAY(int, count);
    repetitions_start(&planner->repetitions, count);
    planner->plans = NEW_ARRAY(struct partial_order, planner->width);
    planner->next_plans = NEW_ARRAY(struct partial_order, planner->width);
    planner->moves = NEW_ARRAY(struct order_move, planner->width);
    weigh_shots(planner);
    return planner;
}

void planner_free(struct planner *planner)
{
    free(planner->mean_out);
    free(planner->mean_in);
    repetitions_free(&planner->repetitions);
    free(planner->plans);
    free(planner->next_plans);
    free(planner->moves);
    free(planner);
}

int planner_due(const struct planner *planner, int index, int previous_start)
{
    if (index == 0)
        return 0;
    const int64_t in_step = planner->origin + (int64_t)index * planner->pace / PACE_ONE;
    return int_max((int)in_step, previous_start + planner->pace / (2 * PACE_ONE));
}

static int shot_at(const struct schedule *schedule, int index)
{
    return index >= 0 ? schedule->launches[index].entry.shot : NO_SHOT;
}

void planner_remember(struct planner *planner, const struct schedule *schedule, int first, int end)
{
    for (int i = first; i < end; i++) {
        const struct succession seen = {shot_at(schedule, i - 2), shot_at(schedule, i - 1),
                                        shot_at(schedule, i)};
        repetitions_note(&planner->repetitions, seen, i);
    }
}

static int noise_cost(const struct order_query *query, int step, int leader, int follower)
{
    uint32_t noise = (query->salt ^ (uint32_t)(leader * MAX_DROPS + follower)) * 0x9E3779B1u;
    noise = (noise ^ noise >> 15) * 0x85EBCA6Bu;
    return (int)((noise >> 16) * (uint32_t)(step == 0 ? query->first_noise : NOISE) >> 16);
}

static void take_slot(struct partial_order *plan, int slots, int end)
{
    int i = 1;
    if (slots == 0 || end <= plan->vacancy[0])
        return;
    for (; i < slots && plan->vacancy[i] < end; i++)
        plan->vacancy[i - 1] = plan->vacancy[i];
    plan->vacancy[i - 1] = end;
}

static void take_slots(const struct planner *planner, struct partial_order *plan,
                       struct shot_entry entry)
{
    const struct shot *shot = limits_shot(planner->limits, entry.shot);
    for (const struct shot_member *member = shot->members; member < shot->members + shot->count;
         member++)
        take_slot(plan, planner->slots,
                  entry.start + member->offset +
                      planner->limits->show->segments[member->segment].length);
}

/* The first start at which each of the shot's members would find a place on screen. */
static int first_vacancy(const struct planner *planner, const struct partial_order *plan,
                         const struct shot *shot)
{
    int start = INT_MIN;
    for (int i = 0; i < int_min(shot->count, int_max(planner->slots, 1)); i++)
        start = int_max(start, plan->vacancy[i] - shot->members[i].offset);
    return start;
}

/* A loop's first launches are planned as if the pass before had left bodies falling. */
static void assume_last_pass(const struct order_query *query, struct partial_order *plan)
{
    const struct planner *planner = query->planner;
    const struct choices *choices = query->choices;
    for (int before = 0; before < choices->count; before++) {
        const int start = -(int)((int64_t)(before + 1) * planner->pace / PACE_ONE);
        for (int i = 0; i < choices->count; i++) {
            const int delay = separation_delay(&planner->limits->separation, choices->shots[before],
                                               choices->shots[i]);
            plan->ready[i] = int_max(plan->ready[i], start + delay);
        }
    }
}

static void start_plan(const struct order_query *query, struct partial_order *plan)
{
    const struct schedule *schedule = query->schedule;
    const int index = query->index;
    *plan = (struct partial_order){.start = index ? schedule->launches[index - 1].entry.start : 0,
                                   .last = shot_at(schedule, index - 1),
                                   .before_last = shot_at(schedule, index - 2)};
    for (int i = 0; i < query->choices->count; i++)
        plan->ready[i] = schedule_earliest(schedule, index, query->choices->shots[i]);
    const int horizon = plan->start - schedule->limits->reach;
    if (query->planner->limits->show->scene.loop && horizon < 0)
        assume_last_pass(query, plan);
    for (int i = index - 1; i >= 0 && schedule->launches[i].entry.start > horizon; i--)
        take_slots(query->planner, plan, schedule->launches[i].entry);
}

/* Keeps the best moves in order. Of two with the same shots and the same last one, one stays. */
static void offer_move(const struct planner *planner, int *count, const struct order_move *move)
{
    struct order_move *moves = planner->moves;
    int at = 0;
    while (at < *count && (moves[at].used != move->used || moves[at].pick != move->pick))
        at++;
    if (at == *count && *count < planner->width)
        ++*count;
    else if (move->rank >= moves[at = int_min(at, *count - 1)].rank)
        return;
    for (; at > 0 && moves[at - 1].rank > move->rank; at--)
        moves[at] = moves[at - 1];
    moves[at] = *move;
}

/* The soonest that the loop could close, if the rest went at full pace, the most awkward first. */
static int64_t soonest_finish(const struct order_query *query, const struct partial_order *plan,
                              const struct order_move *move)
{
    int64_t finish =
        (int64_t)int_max(plan->finish, move->start + query->leads[move->pick]) * PACE_ONE;
    int64_t start = (int64_t)move->start * PACE_ONE;
    for (int i = 0; i < query->choices->count; i++)
        if (!(move->used >> i & 1)) {
            start += query->planner->pace;
            const int64_t its = start + (int64_t)query->leads[i] * PACE_ONE;
            finish = its > finish ? its : finish;
        }
    return finish;
}

/* For repeating what the viewer has seen, and by chance. It is never below 0. */
static int64_t penalty(const struct order_query *query, const struct partial_order *plan, int step,
                       int shot)
{
    const struct planner *planner = query->planner;
    const struct succession succession = {plan->before_last, plan->last, shot};
    const int percent = repetitions_cost(&planner->repetitions, succession, query->index + step) +
                        noise_cost(query, step, plan->last, shot);
    return (int64_t)percent * planner->pace / 100;
}

static int64_t rank_to_beat(const struct planner *planner, int count)
{
    return count < planner->width ? INT64_MAX : planner->moves[count - 1].rank;
}

static void weigh_move(const struct order_query *query, int from, int step, int pick, int start,
                       int *count)
{
    const struct planner *planner = query->planner;
    const struct partial_order *plan = &planner->plans[from];
    const int shot = query->choices->shots[pick];
    struct order_move move = {.used = plan->used | UINT64_C(1) << pick, .plan = from, .pick = pick};
    move.start = int_max(start, first_vacancy(planner, plan, limits_shot(planner->limits, shot)));
    /* An awkward shot earns credit, or all of them would be left for the end. */
    move.cost = plan->cost - planner->mean_in[shot] - planner->mean_out[shot] +
                penalty(query, plan, step, shot);
    int64_t time = (int64_t)move.start * PACE_ONE + planner->mean_out[shot];
    if (query->closing) {
        const int64_t finish = soonest_finish(query, plan, &move);
        time = step + 1 == query->steps ? finish : (time + finish) / 2;
    }
    move.rank = move.cost + time;
    if (move.rank < rank_to_beat(planner, *count))
        offer_move(planner, count, &move);
}

/* Most moves would lose even with no penalty and no wait for a place on screen. */
static void offer_moves(const struct order_query *query, int from, int step, int *count)
{
    const struct planner *planner = query->planner;
    const struct partial_order *plan = &planner->plans[from];
    const int due = planner_due(planner, query->index + step, plan->start);
    int64_t to_beat = rank_to_beat(planner, *count);
    for (int pick = 0; pick < query->choices->count; pick++) {
        const int start = int_max(due, plan->ready[pick]);
        const int64_t least = plan->cost - query->mean_in[pick] + (int64_t)start * PACE_ONE;
        if ((least < to_beat || query->closing) && !(plan->used >> pick & 1)) {
            weigh_move(query, from, step, pick, start, count);
            to_beat = rank_to_beat(planner, *count);
        }
    }
}

static void make_move(const struct order_query *query, const struct order_move *move, int step,
                      struct partial_order *plan)
{
    const int shot = query->choices->shots[move->pick];
    *plan = query->planner->plans[move->plan];
    plan->used = move->used;
    plan->cost = move->cost;
    plan->start = move->start;
    plan->finish = int_max(plan->finish, move->start + query->leads[move->pick]);
    plan->before_last = plan->last;
    plan->last = shot;
    plan->steps[step] = (uint8_t)move->pick;
    int ready[MAX_CHOICES];
    for (int i = 0; i < MAX_CHOICES; i++)
        ready[i] = int_max(plan->ready[i], move->start + query->delays[move->pick][i]);
    memcpy(plan->ready, ready, sizeof ready);
    take_slots(query->planner, plan, (struct shot_entry){move->start, shot});
}

/* How long before the loop point the shot must start. */
static int lead_before_loop(const struct schedule *schedule, int index, int shot)
{
    int lead = 0;
    for (int i = 0; i < index && schedule->launches[i].entry.start < schedule->limits->reach; i++) {
        const struct shot_entry *next = &schedule->launches[i].entry;
        const int delay = separation_delay(&schedule->limits->separation, shot, next->shot);
        lead = int_max(lead, delay - next->start);
    }
    return lead;
}

static void sort_by_lead(struct order_query *query, struct choices *choices)
{
    for (int i = 0; i < choices->count; i++) {
        const int shot = choices->shots[i];
        const int lead = lead_before_loop(query->schedule, query->index, shot);
        int at = i;
        for (; at > 0 && query->leads[at - 1] < lead; at--) {
            query->leads[at] = query->leads[at - 1];
            choices->shots[at] = choices->shots[at - 1];
        }
        query->leads[at] = lead;
        choices->shots[at] = shot;
    }
}

static void look_up_choices(struct order_query *query)
{
    const struct choices *choices = query->choices;
    for (int i = 0; i < choices->count; i++) {
        query->mean_in[i] = query->planner->mean_in[choices->shots[i]];
        for (int follower = 0; follower < choices->count; follower++)
            query->delays[i][follower] = separation_delay(
                &query->planner->limits->separation, choices->shots[i], choices->shots[follower]);
    }
}

static void follow_plan(struct choices *choices, const struct partial_order *plan, int steps)
{
    const struct choices given = *choices;
    for (int step = 0; step < steps; step++)
        choices->shots[step] = given.shots[plan->steps[step]];
    for (int pick = 0; pick < given.count; pick++)
        if (!(plan->used >> pick & 1))
            choices->shots[steps++] = given.shots[pick];
}

void planner_order(struct planner *planner, const struct schedule *schedule, int index,
                   struct choices *choices, int steps, bool closing, struct rng *rng)
{
    struct order_query query = {planner,
                                schedule,
                                choices,
                                index,
                                steps,
                                closing,
                                .salt = (uint32_t)rng_next(rng),
                                .first_noise = planner->has_planned ? NOISE : FIRST_NOISE};
    planner->has_planned = true;
    if (closing)
        sort_by_lead(&query, choices);
    look_up_choices(&query);

    start_plan(&query, &planner->plans[0]);
    for (int step = 0, plan_count = 1; step < steps; step++) {
        int move_count = 0;
        for (int i = 0; i < plan_count; i++)
            offer_moves(&query, i, step, &move_count);
        for (int i = 0; i < move_count; i++)
            make_move(&query, &planner->moves[i], step, &planner->next_plans[i]);
        struct partial_order *spare = planner->plans;
        planner->plans = planner->next_plans;
        planner->next_plans = spare;
        plan_count = move_count;
    }
    follow_plan(choices, &planner->plans[0], steps);
}
