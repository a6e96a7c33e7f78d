#include "search/select/greedy.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { MOST_SWEEPS = 4, QUEUE_HEAD = 64 };

/* A candidate with its costs. */
struct scored_candidate {
    int candidate, body;
    int size_cost;
    int rank;
};

struct pick_queue {
    struct selection *selection;
    struct scored_candidate *items;
    int count;
    int heads[MAX_BODIES]; /* of each body's queue */
};

/* In a fill, size decides. */
static int guess_for(const struct selection *selection, const struct candidate *candidate)
{
    return selection->request->purpose == FOR_A_SHOW ? candidate->guess
                                                     : (int)round_div(candidate->close_guess, 100);
}

static void score_candidates(struct pick_queue *queue, struct selection *selection,
                             bool packed_only)
{
    const struct population *population = selection->population;
    *queue = (struct pick_queue){
        selection, NEW_ARRAY(struct scored_candidate, population->count), 0, {0}};
    for (int i = population->show->segment_count; i < population->count; i++) {
        const struct candidate *candidate = &population->candidates[i];
        const int bytes = packed_only ? candidate->bytes : guess_for(selection, candidate);
        if (bytes > 0)
            queue->items[queue->count++] = (struct scored_candidate){
                .candidate = i,
                .body = candidate->start.body,
                .size_cost = selection_size_cost(selection, bytes, candidate->segment.length)};
    }
}

/* Its cost without crowding. */
static int own_cost(struct selection *selection, const struct scored_candidate *item)
{
    return item->size_cost + selection_mean_wait_cost(selection, item->candidate);
}

static bool is_fresh(const struct selection *selection, int pick, int candidate)
{
    return !selection_has_likeness(selection, pick,
                                   &selection->population->candidates[candidate].summary);
}

/* Gives a pick that is a reference the best candidate. Returns whether that is a change. */
static bool repick(struct pick_queue *queue, int pick)
{
    struct selection *selection = queue->selection;
    const int before = selection->picks[pick];
    selection_set(selection, pick, NO_CANDIDATE);

    const int least_wait = selection_least_wait_cost(selection);
    int best = NO_CANDIDATE, least = INT_MAX;
    for (int i = 0; i < queue->count; i++) {
        const struct scored_candidate *item = &queue->items[i];
        if (item->body != selection->request->bodies[pick] || item->size_cost + least_wait >= least)
            continue;
        const int own = own_cost(selection, item);
        const int cost = own < least ? own + selection_crowd_cost(selection, item->candidate) : own;
        if (cost < least && is_fresh(selection, pick, item->candidate)) {
            best = item->candidate;
            least = cost;
        }
    }
    selection_set(selection, pick, best);
    return best != before;
}

/* Returns how many picks are references. */
static int pick_references(struct pick_queue *queue)
{
    struct selection *selection = queue->selection;
    const int reference_picks =
        int_min(selection->request->count, MOST_REFERENCES - selection->own_references);
    for (int pick = reference_picks; pick < selection->request->count; pick++)
        selection_set(selection, pick, NO_CANDIDATE);
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (int pick = 0; pick < reference_picks; pick++)
            changed |= repick(queue, pick);
    }
    return reference_picks;
}

static int by_body_and_rank(const void *left, const void *right)
{
    const struct scored_candidate *a = left, *b = right;
    if (a->body != b->body)
        return a->body - b->body;
    return a->rank != b->rank ? a->rank - b->rank : a->candidate - b->candidate;
}

static bool is_reference(const struct selection *selection, int candidate)
{
    for (int reference = 0; reference < MOST_REFERENCES; reference++)
        if (selection->references[reference] == candidate)
            return true;
    return false;
}

static void form_queues(struct pick_queue *queue)
{
    struct selection *selection = queue->selection;
    int waiting = 0;
    for (int i = 0; i < queue->count; i++) {
        struct scored_candidate item = queue->items[i];
        item.rank = own_cost(selection, &item);
        if (!is_reference(selection, item.candidate))
            queue->items[waiting++] = item;
    }
    queue->count = waiting;
    qsort(queue->items, (size_t)waiting, sizeof *queue->items, by_body_and_rank);
    for (int i = waiting - 1; i >= 0; i--)
        queue->heads[queue->items[i].body] = i;
}

/* Removes and returns the best near the head of the queue for this body, or NO_CANDIDATE. */
static int next_in_queue(struct pick_queue *queue, int body)
{
    struct scored_candidate *items = queue->items;
    const int head = queue->heads[body], end = int_min(queue->count, head + QUEUE_HEAD);
    int best = NO_CANDIDATE, least = INT_MAX;
    for (int i = head; i < end && items[i].body == body; i++) {
        const int cost = items[i].rank + selection_crowd_cost(queue->selection, items[i].candidate);
        if (cost < least) {
            best = i;
            least = cost;
        }
    }
    if (best == NO_CANDIDATE)
        return NO_CANDIDATE;
    const int candidate = items[best].candidate;
    memmove(items + head + 1, items + head, (size_t)(best - head) * sizeof *items);
    queue->heads[body]++;
    return candidate;
}

int greedy_shortlist(struct selection *selection, int *list, int most)
{
    const struct pick_request *request = selection->request;
    struct pick_queue queue;
    score_candidates(&queue, selection, false);
    const int reference_picks = pick_references(&queue);
    form_queues(&queue);

    int count = 0;
    for (int pick = 0; pick < reference_picks; pick++)
        if (selection->picks[pick] != NO_CANDIDATE)
            list[count++] = selection->picks[pick];
    const int reference_count = count;
    for (int turn = reference_picks; turn < most; turn++) {
        const int candidate = next_in_queue(&queue, request->bodies[turn % request->count]);
        if (candidate != NO_CANDIDATE) {
            list[count++] = candidate;
            selection_visit(selection, candidate, 1);
        }
    }
    for (int i = reference_count; i < count; i++)
        selection_visit(selection, list[i], -1);
    free(queue.items);
    return count;
}

void greedy_pick(struct selection *selection)
{
    struct pick_queue queue;
    score_candidates(&queue, selection, true);
    const int reference_picks = pick_references(&queue);
    form_queues(&queue);
    for (int pick = reference_picks; pick < selection->request->count; pick++) {
        int candidate;
        do
            candidate = next_in_queue(&queue, selection->request->bodies[pick]);
        while (candidate != NO_CANDIDATE && !is_fresh(selection, pick, candidate));
        selection_set(selection, pick, candidate);
    }
    free(queue.items);
}
