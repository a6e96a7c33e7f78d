#include "shuffle/order.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/pattern.h"

enum {
    MOST_BEAM_WIDTH = 64,
    BEAM_EFFORT = 2000000, /* moves to weigh in a whole script */
    MOST_SLOTS = 64,
    /* Costs by chance, so that each seed has its own order, in percent of a usual wait. */
    WHIM = 4,
    FIRST_WHIM = 1000, /* or every seed would open the same way */
};

/* The first steps of an order. Costs are in 1 / PACE_ONE frames. */
struct plan {
    uint64_t used; /* a bit for each of the hand */
    int64_t cost;  /* all but time */
    int start, last, before_last;
    int finish;               /* when whatever comes after the hand can begin */
    int ready[HAND_SIZE];     /* by the matrix */
    int vacancy[MOST_SLOTS];  /* when each place on screen falls free; the soonest is first */
    uint8_t steps[HAND_SIZE]; /* indexes into the hand */
};

struct move {
    int64_t rank, cost;
    uint64_t used;
    int plan, pick, start;
};

struct planner {
    const struct show *show;
    int pace, width;
    int slots;     /* 0 if a count of bodies in flight says nothing about the screen */
    int *mean_out; /* each segment's mean delay as a leader, as a cost */
    int *mean_in;  /* and as a follower */
    struct pattern pattern;
    bool has_planned;
    struct plan *plans, *next_plans;
    struct move *moves;
};

/* One call's question. */
struct search {
    const struct planner *planner;
    const struct timeline *timeline;
    const struct hand *hand;
    int index, steps;
    bool closing;
    int aftermath[HAND_SIZE]; /* frames from each one's launch to the finish */
    uint32_t salt;
    int first_whim;
};

static void weigh_segments(struct planner *planner)
{
    const struct separation *separation = &planner->show->separation;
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

struct planner *planner_new(const struct limits *limits, int pace, int expected_launches)
{
    const int count = limits->show->segment_count, slots = limits->show->scene.max_on_screen;
    struct planner *planner = NEW_ARRAY(struct planner, 1);
    planner->show = limits->show;
    planner->pace = pace;
    planner->slots = !limits->camera->is_whole || slots > MOST_SLOTS ? 0 : slots;
    planner->width =
        int_clamp(BEAM_EFFORT / expected_launches / int_min(count, HAND_SIZE), 1, MOST_BEAM_WIDTH);
    planner->mean_out = NEW_ARRAY(int, count);
    planner->mean_in = NEW_ARRAY(int, count);
    pattern_start(&planner->pattern, count);
    planner->plans = NEW_ARRAY(struct plan, planner->width);
    planner->next_plans = NEW_ARRAY(struct plan, planner->width);
    planner->moves = NEW_ARRAY(struct move, planner->width);
    weigh_segments(planner);
    return planner;
}

void planner_free(struct planner *planner)
{
    free(planner->mean_out);
    free(planner->mean_in);
    pattern_free(&planner->pattern);
    free(planner->plans);
    free(planner->next_plans);
    free(planner->moves);
    free(planner);
}

int planner_due(const struct planner *planner, int index, int previous_start)
{
    if (index == 0)
        return 0;
    const int64_t in_step = (int64_t)index * planner->pace / PACE_ONE;
    return int_max((int)in_step, previous_start + planner->pace / (2 * PACE_ONE));
}

static int segment_at(const struct timeline *timeline, int index)
{
    return index >= 0 ? timeline->launches[index].entry.segment : NO_SEGMENT;
}

void planner_remember(struct planner *planner, const struct timeline *timeline, int first, int end)
{
    for (int i = first; i < end; i++) {
        const struct succession seen = {segment_at(timeline, i - 2), segment_at(timeline, i - 1),
                                        segment_at(timeline, i)};
        pattern_note(&planner->pattern, seen, i);
    }
}

static int whim_cost(const struct search *search, int step, int leader, int follower)
{
    uint32_t noise = (search->salt ^ (uint32_t)(leader * MAX_DROPS + follower)) * 0x9E3779B1u;
    noise = (noise ^ noise >> 15) * 0x85EBCA6Bu;
    return (int)((noise >> 16) * (uint32_t)(step == 0 ? search->first_whim : WHIM) >> 16);
}

static void take_slot(struct plan *plan, int slots, int end)
{
    int i = 1;
    if (slots == 0 || end <= plan->vacancy[0])
        return;
    for (; i < slots && plan->vacancy[i] < end; i++)
        plan->vacancy[i - 1] = plan->vacancy[i];
    plan->vacancy[i - 1] = end;
}

/* The start of a loop must not use its empty screen: later passes begin among falling bodies. */
static void imagine_last_pass(const struct search *search, struct plan *plan)
{
    const struct planner *planner = search->planner;
    const struct hand *hand = search->hand;
    for (int before = 0; before < hand->count; before++) {
        const int start = -(int)((int64_t)(before + 1) * planner->pace / PACE_ONE);
        for (int i = 0; i < hand->count; i++) {
            const int delay = separation_delay(&planner->show->separation, hand->segments[before],
                                               hand->segments[i]);
            plan->ready[i] = int_max(plan->ready[i], start + delay);
        }
    }
}

static void start_plan(const struct search *search, struct plan *plan)
{
    const struct timeline *timeline = search->timeline;
    const int index = search->index;
    *plan = (struct plan){.start = index ? timeline->launches[index - 1].entry.start : 0,
                          .last = segment_at(timeline, index - 1),
                          .before_last = segment_at(timeline, index - 2)};
    for (int i = 0; i < search->hand->count; i++)
        plan->ready[i] = timeline_earliest(timeline, index, search->hand->segments[i]);
    const int horizon = plan->start - timeline->limits->reach;
    if (search->planner->show->scene.loop && horizon < 0)
        imagine_last_pass(search, plan);
    for (int i = index - 1; i >= 0 && timeline->launches[i].entry.start > horizon; i--)
        take_slot(plan, search->planner->slots, timeline_end_of(timeline, i));
}

/* Keeps the best moves in order, and of those that lead to the same position only one. */
static void offer_move(const struct planner *planner, int *count, const struct move *move)
{
    struct move *moves = planner->moves;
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
static int64_t soonest_finish(const struct search *search, const struct plan *plan,
                              const struct move *move)
{
    int64_t finish =
        (int64_t)int_max(plan->finish, move->start + search->aftermath[move->pick]) * PACE_ONE;
    int64_t start = (int64_t)move->start * PACE_ONE;
    for (int i = 0; i < search->hand->count; i++)
        if (!(move->used >> i & 1)) {
            start += search->planner->pace;
            const int64_t its = start + (int64_t)search->aftermath[i] * PACE_ONE;
            finish = its > finish ? its : finish;
        }
    return finish;
}

static void offer_moves(const struct search *search, int from, int step, int *count)
{
    const struct planner *planner = search->planner;
    const struct plan *plan = &planner->plans[from];
    const int index = search->index + step;
    const int due = int_max(planner_due(planner, index, plan->start), plan->vacancy[0]);
    for (int pick = 0; pick < search->hand->count; pick++) {
        if (plan->used >> pick & 1)
            continue;
        const int segment = search->hand->segments[pick];
        const struct succession succession = {plan->before_last, plan->last, segment};
        const int percent = pattern_cost(&planner->pattern, succession, index) +
                            whim_cost(search, step, plan->last, segment);
        struct move move = {.used = plan->used | UINT64_C(1) << pick, .plan = from, .pick = pick};
        move.start = int_max(due, plan->ready[pick]);
        /* An awkward segment earns credit, or all of them would be left for the end. */
        move.cost = plan->cost - planner->mean_in[segment] - planner->mean_out[segment] +
                    (int64_t)percent * planner->pace / 100;
        int64_t time = (int64_t)move.start * PACE_ONE + planner->mean_out[segment];
        if (search->closing) {
            const int64_t finish = soonest_finish(search, plan, &move);
            time = step + 1 == search->steps ? finish : (time + finish) / 2;
        }
        move.rank = move.cost + time;
        if (*count < planner->width || move.rank < planner->moves[*count - 1].rank)
            offer_move(planner, count, &move);
    }
}

static void make_move(const struct search *search, const struct move *move, int step,
                      struct plan *plan)
{
    const struct show *show = search->planner->show;
    const int segment = search->hand->segments[move->pick];
    *plan = search->planner->plans[move->plan];
    plan->used = move->used;
    plan->cost = move->cost;
    plan->start = move->start;
    plan->finish = int_max(plan->finish, move->start + search->aftermath[move->pick]);
    plan->before_last = plan->last;
    plan->last = segment;
    plan->steps[step] = (uint8_t)move->pick;
    for (int i = 0; i < search->hand->count; i++) {
        const int delay = separation_delay(&show->separation, segment, search->hand->segments[i]);
        plan->ready[i] = int_max(plan->ready[i], move->start + delay);
    }
    take_slot(plan, search->planner->slots, move->start + show->segments[segment].length);
}

/* How long before the loop point the segment must start. */
static int lead_before_loop(const struct timeline *timeline, int index, int segment)
{
    int lead = 0;
    for (int i = 0; i < index && timeline->launches[i].entry.start < timeline->limits->reach; i++) {
        const struct entry *next = &timeline->launches[i].entry;
        const int delay =
            separation_delay(&timeline->limits->show->separation, segment, next->segment);
        lead = int_max(lead, delay - next->start);
    }
    return lead;
}

static void sort_by_aftermath(struct search *search, struct hand *hand)
{
    for (int i = 0; i < hand->count; i++) {
        const int segment = hand->segments[i];
        const int lead = lead_before_loop(search->timeline, search->index, segment);
        int at = i;
        for (; at > 0 && search->aftermath[at - 1] < lead; at--) {
            search->aftermath[at] = search->aftermath[at - 1];
            hand->segments[at] = hand->segments[at - 1];
        }
        search->aftermath[at] = lead;
        hand->segments[at] = segment;
    }
}

static void follow_plan(struct hand *hand, const struct plan *plan, int steps)
{
    const struct hand dealt = *hand;
    for (int step = 0; step < steps; step++)
        hand->segments[step] = dealt.segments[plan->steps[step]];
    for (int pick = 0; pick < dealt.count; pick++)
        if (!(plan->used >> pick & 1))
            hand->segments[steps++] = dealt.segments[pick];
}

void planner_order(struct planner *planner, const struct timeline *timeline, int index,
                   struct hand *hand, int steps, bool closing, struct rng *rng)
{
    struct search search = {planner,
                            timeline,
                            hand,
                            index,
                            steps,
                            closing,
                            .salt = (uint32_t)rng_next(rng),
                            .first_whim = planner->has_planned ? WHIM : FIRST_WHIM};
    planner->has_planned = true;
    if (closing)
        sort_by_aftermath(&search, hand);

    start_plan(&search, &planner->plans[0]);
    for (int step = 0, plan_count = 1; step < steps; step++) {
        int move_count = 0;
        for (int i = 0; i < plan_count; i++)
            offer_moves(&search, i, step, &move_count);
        for (int i = 0; i < move_count; i++)
            make_move(&search, &planner->moves[i], step, &planner->next_plans[i]);
        struct plan *spare = planner->plans;
        planner->plans = planner->next_plans;
        planner->next_plans = spare;
        plan_count = move_count;
    }
    follow_plan(hand, &planner->plans[0], steps);
}
