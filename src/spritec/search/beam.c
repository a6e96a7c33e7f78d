#include "spritec/search/beam.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

/* A step this far behind the best of its level is dropped, however wide the beam. */
enum { SLACK = 20 * CYCLE_COST };
enum { LIVE_LEVELS = MOST_LEVELS_A_MOVE + 1, NO_NODE = -1 };

struct node {
    struct machine machine;
    int cost, score, level;
    int parent; /* in the history */
};

/* The steps that have reached one level. It is trimmed whenever it holds twice the width. */
struct bucket {
    struct node *nodes;
    int count;
    int *slots; /* a hash table of indexes into nodes */
    int best_score, worst_allowed;
};

struct beam {
    struct sink sink; /* first, so that a pointer to it is one to the beam */
    const struct rules *rules;
    struct bucket buckets[LIVE_LEVELS];
    unsigned slot_mask;
    struct node *history; /* every node that was expanded */
    int history_count, history_capacity;
    int parent;
};

struct machine machine_at_entry(enum reg pointer_reg)
{
    return (struct machine){
        .holds = {UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN},
        .pointer_reg = (int8_t)pointer_reg,
        .spare = REG_NONE,
        .row = NO_ROW,
    };
}

static bool same_machine(const struct machine *one, const struct machine *other)
{
    return memcmp(one, other, sizeof *one) == 0;
}

/* Depends on the host's byte order, but decides only where a node is filed. */
static unsigned hash_machine(const struct machine *machine)
{
    uint64_t words[sizeof *machine / sizeof(uint64_t)], hash = 0;

    memcpy(words, machine, sizeof words);
    for (int i = 0; i < COUNT_OF(words); i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return (unsigned)(hash >> 32);
}

static int *find_slot(const struct beam *beam, struct bucket *bucket, const struct machine *machine)
{
    for (unsigned at = hash_machine(machine);; at++) {
        int *slot = &bucket->slots[at & beam->slot_mask];
        if (*slot == NO_NODE || same_machine(&bucket->nodes[*slot].machine, machine))
            return slot;
    }
}

static void clear_slots(const struct beam *beam, struct bucket *bucket)
{
    memset(bucket->slots, 0xFF, (beam->slot_mask + 1) * sizeof *bucket->slots);
}

static void empty_bucket(const struct beam *beam, struct bucket *bucket)
{
    clear_slots(beam, bucket);
    bucket->count = 0;
    bucket->best_score = bucket->worst_allowed = INT32_MAX;
}

/* Sorts the best `width` nodes into `sorted`; among equals, the earlier. Returns their number. */
static int sort_best(const struct bucket *bucket, int width, struct node *sorted)
{
    int before[SLACK + 2] = {0};

    for (int i = 0; i < bucket->count; i++) {
        int behind = bucket->nodes[i].score - bucket->best_score;
        if (behind <= SLACK)
            before[behind + 1]++;
    }
    for (int behind = 0; behind <= SLACK; behind++)
        before[behind + 1] += before[behind];
    for (int i = 0; i < bucket->count; i++) {
        int behind = bucket->nodes[i].score - bucket->best_score;
        if (behind <= SLACK && before[behind] < width)
            sorted[before[behind]++] = bucket->nodes[i];
    }
    return before[SLACK + 1] < width ? before[SLACK + 1] : width;
}

/* Room for a beam's width of nodes after the history's end. */
static struct node *history_tail(struct beam *beam)
{
    if (beam->history_count + beam->rules->width > beam->history_capacity) {
        beam->history_capacity = 2 * beam->history_capacity + beam->rules->width;
        beam->history =
            memory_resize(beam->history, (size_t)beam->history_capacity, sizeof *beam->history);
    }
    return beam->history + beam->history_count;
}

static void trim(struct beam *beam, struct bucket *bucket)
{
    struct node *sorted = history_tail(beam);

    bucket->count = sort_best(bucket, beam->rules->width, sorted);
    if (bucket->count == beam->rules->width)
        bucket->worst_allowed = sorted[bucket->count - 1].score - 1;
    clear_slots(beam, bucket);
    for (int i = 0; i < bucket->count; i++) {
        bucket->nodes[i] = sorted[i];
        *find_slot(beam, bucket, &sorted[i].machine) = i;
    }
}

static void consider(struct sink *sink, const struct step *step)
{
    struct beam *beam = (struct beam *)sink;
    const struct rules *rules = beam->rules;
    struct bucket *bucket = &beam->buckets[step->level % LIVE_LEVELS];
    int score =
        step->cost + (rules->estimate ? rules->estimate(rules->context, &step->machine) : 0);

    if (score > bucket->worst_allowed)
        return;
    int *slot = find_slot(beam, bucket, &step->machine);
    if (*slot == NO_NODE)
        *slot = bucket->count++;
    else if (bucket->nodes[*slot].cost <= step->cost)
        return;
    bucket->nodes[*slot] =
        (struct node){step->machine, step->cost, score, step->level, beam->parent};

    if (score < bucket->best_score)
        bucket->best_score = score;
    if (score + SLACK < bucket->worst_allowed)
        bucket->worst_allowed = score + SLACK;
    if (bucket->count == 2 * rules->width)
        trim(beam, bucket);
}

static void expand_node(const struct rules *rules, const struct node *node, struct sink *sink)
{
    struct step from = {node->machine, sink, node->cost, node->level, 0, 0};
    rules->expand(rules->context, &from);
}

/* Returns the best node of the last level. */
static int run_levels(struct beam *beam)
{
    const struct rules *rules = beam->rules;

    beam->parent = NO_NODE;
    consider(&beam->sink, &(struct step){.machine = rules->start});
    for (int level = 0;; level++) {
        struct bucket *bucket = &beam->buckets[level % LIVE_LEVELS];
        int first = beam->history_count;

        beam->history_count += sort_best(bucket, rules->width, history_tail(beam));
        empty_bucket(beam, bucket);
        if (level == rules->last_level)
            return first;
        for (beam->parent = first; beam->parent < beam->history_count; beam->parent++)
            expand_node(rules, &beam->history[beam->parent], &beam->sink);
    }
}

/* The search keeps no instructions. They come from making each winning move again. */
struct replay {
    struct sink sink;
    const struct node *wanted;
    struct draft draft;
};

static void keep_if_wanted(struct sink *sink, const struct step *step)
{
    struct replay *replay = (struct replay *)sink;
    const struct node *wanted = replay->wanted;
    struct draft *draft = &replay->draft;

    if (!wanted || step->cost != wanted->cost || step->level != wanted->level ||
        !same_machine(&step->machine, &wanted->machine))
        return;
    for (int i = 0; i < step->line_count; i++)
        draft->lines[draft->line_count++] = sink->lines[i];
    draft->entry_offset += step->entry_offset;
    replay->wanted = NULL;
}

static struct draft replay_path(const struct beam *beam, int last)
{
    struct draft_line lines[MOST_LINES_A_MOVE];
    struct replay replay = {.sink = {keep_if_wanted, beam->sink.prices, lines}};
    int *path = NEW_ARRAY(int, beam->rules->last_level + 1), length = 0;

    for (int node = last; node != NO_NODE; node = beam->history[node].parent)
        path[length++] = node;
    replay.draft.lines = NEW_ARRAY(struct draft_line, length * MOST_LINES_A_MOVE);
    replay.draft.cost = beam->history[last].cost;
    while (--length > 0) {
        replay.wanted = &beam->history[path[length - 1]];
        expand_node(beam->rules, &beam->history[path[length]], &replay.sink);
    }
    free(path);
    return replay.draft;
}

struct draft beam_search(const struct rules *rules)
{
    struct prices prices;
    struct beam beam = {.sink = {consider, &prices, NULL}, .rules = rules};

    prices_fill(&prices);
    while (beam.slot_mask < 4u * (unsigned)rules->width)
        beam.slot_mask = 2 * beam.slot_mask + 1;
    for (int i = 0; i < LIVE_LEVELS; i++) {
        beam.buckets[i].nodes = NEW_ARRAY(struct node, 2 * rules->width);
        beam.buckets[i].slots = NEW_ARRAY(int, beam.slot_mask + 1);
        empty_bucket(&beam, &beam.buckets[i]);
    }

    struct draft draft = replay_path(&beam, run_levels(&beam));

    for (int i = 0; i < LIVE_LEVELS; i++) {
        free(beam.buckets[i].nodes);
        free(beam.buckets[i].slots);
    }
    free(beam.history);
    return draft;
}
