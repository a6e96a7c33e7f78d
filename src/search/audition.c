#include "search/audition.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { MOST_SWEEPS = 4, QUEUE_HEAD = 64 };

/* A candidate that is in the running. */
struct entrant {
    int candidate, body;
    int size_cost;
    int waits[PANEL_SIZE], wait_sum; /* beside each seat of the panel */
    int rank;
};

struct audition {
    struct troupe *troupe;
    struct entrant *entrants;
    int count;
    int heads[MAX_BODIES]; /* of each body's queue */
};

static void note_seat(struct audition *audition, int seat)
{
    const struct troupe *troupe = audition->troupe;
    for (int i = 0; i < audition->count; i++) {
        struct entrant *entrant = &audition->entrants[i];
        const int wait = troupe->panel[seat] == NOBODY
                             ? 0
                             : troupe_wait_cost(troupe, entrant->candidate, troupe->panel[seat]);
        entrant->wait_sum += wait - entrant->waits[seat];
        entrant->waits[seat] = wait;
    }
}

static void open_audition(struct audition *audition, struct troupe *troupe, bool packed_only)
{
    const struct hunt *hunt = troupe->hunt;
    *audition = (struct audition){troupe, NEW_ARRAY(struct entrant, hunt->count), 0, {0}};
    for (int i = hunt->show->segment_count; i < hunt->count; i++) {
        const struct candidate *candidate = &hunt->candidates[i];
        const int bytes = packed_only ? candidate->bytes : candidate->guess;
        if (bytes > 0)
            audition->entrants[audition->count++] = (struct entrant){
                .candidate = i,
                .body = candidate->toss.body,
                .size_cost = troupe_size_cost(troupe, bytes, candidate->segment.length)};
    }
    for (int seat = 0; seat < PANEL_SIZE; seat++)
        note_seat(audition, seat);
}

static int count_seated(const struct troupe *troupe)
{
    int seated = 0;
    for (int seat = 0; seat < PANEL_SIZE; seat++)
        seated += troupe->panel[seat] != NOBODY;
    return seated;
}

/* All but crowding. `waits` is the sum for `others` of the panel. */
static int own_cost(const struct troupe *troupe, const struct entrant *entrant, int waits,
                    int others)
{
    return entrant->size_cost +
           (others ? waits / others
                   : troupe_wait_cost(troupe, entrant->candidate, entrant->candidate));
}

static bool is_fresh(const struct troupe *troupe, int pick, int candidate)
{
    return !troupe_has_likeness(troupe, pick, &troupe->hunt->candidates[candidate].sketch);
}

/* Gives a pick on the panel the best entrant there is. Returns whether that is a change. */
static bool recast(struct audition *audition, int pick)
{
    struct troupe *troupe = audition->troupe;
    const int before = troupe->picks[pick], seat = troupe->own_seats + pick;
    troupe_set(troupe, pick, NOBODY);

    const int others = count_seated(troupe);
    int best = NOBODY, least = INT_MAX;
    for (int i = 0; i < audition->count; i++) {
        const struct entrant *entrant = &audition->entrants[i];
        if (entrant->body != troupe->wish->bodies[pick])
            continue;
        const int own = own_cost(troupe, entrant, entrant->wait_sum - entrant->waits[seat], others);
        const int cost = own < least ? own + troupe_crowd_cost(troupe, entrant->candidate) : own;
        if (cost < least && is_fresh(troupe, pick, entrant->candidate)) {
            best = entrant->candidate;
            least = cost;
        }
    }
    troupe_set(troupe, pick, best);
    if (best != before)
        note_seat(audition, seat);
    return best != before;
}

/* Returns how many picks have a seat. */
static int form_panel(struct audition *audition)
{
    struct troupe *troupe = audition->troupe;
    const int seats = int_min(troupe->wish->count, PANEL_SIZE - troupe->own_seats);
    for (int pick = seats; pick < troupe->wish->count; pick++)
        troupe_set(troupe, pick, NOBODY);
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (int pick = 0; pick < seats; pick++)
            changed |= recast(audition, pick);
    }
    return seats;
}

static int by_body_and_rank(const void *left, const void *right)
{
    const struct entrant *a = left, *b = right;
    if (a->body != b->body)
        return a->body - b->body;
    return a->rank != b->rank ? a->rank - b->rank : a->candidate - b->candidate;
}

static bool is_seated(const struct troupe *troupe, int candidate)
{
    for (int seat = 0; seat < PANEL_SIZE; seat++)
        if (troupe->panel[seat] == candidate)
            return true;
    return false;
}

static void form_queues(struct audition *audition)
{
    const struct troupe *troupe = audition->troupe;
    const int seated = count_seated(troupe);
    int waiting = 0;
    for (int i = 0; i < audition->count; i++) {
        struct entrant entrant = audition->entrants[i];
        entrant.rank = own_cost(troupe, &entrant, entrant.wait_sum, seated);
        if (!is_seated(troupe, entrant.candidate))
            audition->entrants[waiting++] = entrant;
    }
    audition->count = waiting;
    qsort(audition->entrants, (size_t)waiting, sizeof *audition->entrants, by_body_and_rank);
    for (int i = waiting - 1; i >= 0; i--)
        audition->heads[audition->entrants[i].body] = i;
}

/* Takes the best near the head of the body's queue out of it. NOBODY if the queue is empty. */
static int next_in_queue(struct audition *audition, int body)
{
    struct entrant *entrants = audition->entrants;
    const int head = audition->heads[body], end = int_min(audition->count, head + QUEUE_HEAD);
    int best = NOBODY, least = INT_MAX;
    for (int i = head; i < end && entrants[i].body == body; i++) {
        const int cost =
            entrants[i].rank + troupe_crowd_cost(audition->troupe, entrants[i].candidate);
        if (cost < least) {
            best = i;
            least = cost;
        }
    }
    if (best == NOBODY)
        return NOBODY;
    const int candidate = entrants[best].candidate;
    memmove(entrants + head + 1, entrants + head, (size_t)(best - head) * sizeof *entrants);
    audition->heads[body]++;
    return candidate;
}

int audition_shortlist(struct troupe *troupe, int *list, int most)
{
    const struct wish *wish = troupe->wish;
    struct audition audition;
    open_audition(&audition, troupe, false);
    const int seats = form_panel(&audition);
    form_queues(&audition);

    int count = 0;
    for (int pick = 0; pick < seats; pick++)
        if (troupe->picks[pick] != NOBODY)
            list[count++] = troupe->picks[pick];
    const int seated = count;
    for (int turn = seats; turn < most; turn++) {
        const int candidate = next_in_queue(&audition, wish->bodies[turn % wish->count]);
        if (candidate != NOBODY) {
            list[count++] = candidate;
            troupe_visit(troupe, candidate, 1);
        }
    }
    for (int i = seated; i < count; i++)
        troupe_visit(troupe, list[i], -1);
    free(audition.entrants);
    return count;
}

void audition_pick(struct troupe *troupe)
{
    struct audition audition;
    open_audition(&audition, troupe, true);
    const int seats = form_panel(&audition);
    form_queues(&audition);
    for (int pick = seats; pick < troupe->wish->count; pick++) {
        int candidate;
        do
            candidate = next_in_queue(&audition, troupe->wish->bodies[pick]);
        while (candidate != NOBODY && !is_fresh(troupe, pick, candidate));
        troupe_set(troupe, pick, candidate);
    }
    free(audition.entrants);
}
