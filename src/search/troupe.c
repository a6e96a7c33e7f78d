/*
 * Comparing every candidate with every pick would take time by the square. So the first picks form
 * a panel, which is improved by swapping until no swap helps. The rest are ranked once by how well
 * they suit that panel, and each further pick is the best of the few at the head of that queue.
 */
#include "search/troupe.h"

#include <limits.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/numbers.h"

enum {
    PANEL_SIZE = 16,
    MOST_SWEEPS = 6,
    QUEUE_HEAD = 64,
    ONE = 1000,
    /* Costs are in thousandths: of a fall's length spent waiting, of a byte a frame, and of the
       share of the picks that a zone would get if they were spread evenly. */
    WAIT_WEIGHT = 40,
    SIZE_WEIGHT = 8,
    THRIFTY_SIZE_WEIGHT = 160,
    CROWD_WEIGHT = 1,
    THRIFTY_CROWD_WEIGHT = 4,
    /* Falls look alike if they stay within this many pixels: less where there are many. */
    LEAST_DISTANCE = 4,
    MOST_DISTANCE = 16,
};

/* A candidate that is in the running. */
struct entrant {
    int candidate, body;
    int size_cost;
    int waits[PANEL_SIZE], wait_sum; /* beside each seat of the panel */
    int rank;
    bool is_out; /* picked already, or found to look like a pick */
};

struct troupe {
    const struct hunt *hunt;
    const struct wish *wish;
    struct entrant *entrants;
    int entrant_count;
    int *members; /* candidates: the scene's own, then the picks; NOBODY for a gap */
    int own_count, member_count;
    int seated;  /* on the panel */
    int *visits; /* by members, to each zone */
    int visitors, visit_cost;
    int heads[MAX_BODIES]; /* of each body's queue */
    int distance;          /* below which two falls look alike */
};

/* The mean delay between the two, as a share of their length: one over the bodies on screen. */
static int wait_between(const struct hunt *hunt, int a, int b)
{
    const int delays = tracks_delay(hunt->tracks, a, b) + tracks_delay(hunt->tracks, b, a);
    const int lengths = hunt->candidates[a].length + hunt->candidates[b].length;
    return int_max(ONE * delays / lengths, ONE / hunt->show->scene.max_on_screen);
}

static void seat(struct troupe *troupe, int place, int candidate)
{
    troupe->seated = int_max(troupe->seated, place + 1);
    for (int i = 0; i < troupe->entrant_count; i++) {
        struct entrant *entrant = &troupe->entrants[i];
        const int wait = wait_between(troupe->hunt, candidate, entrant->candidate);
        entrant->wait_sum += wait - entrant->waits[place];
        entrant->waits[place] = wait;
    }
}

static void visit(struct troupe *troupe, int candidate, int change)
{
    const struct sketch *sketch = &troupe->hunt->candidates[candidate].sketch;
    for (int level = 0; level < SKETCH_LEVELS; level++)
        troupe->visits[sketch->zones[level]] += change;
    troupe->visitors += change;
}

static int crowd_cost(const struct troupe *troupe, const struct entrant *entrant)
{
    const struct sketch *sketch = &troupe->hunt->candidates[entrant->candidate].sketch;
    int visits = 0;
    for (int level = 0; level < SKETCH_LEVELS; level++)
        visits += troupe->visits[sketch->zones[level]];
    return visits * troupe->visit_cost / int_max(troupe->visitors, PANEL_SIZE / 2);
}

/* Its cost beside the panel, leaving out the seat `place` unless that is NOBODY. */
static int own_cost(const struct troupe *troupe, const struct entrant *entrant, int place)
{
    const bool is_taken = place != NOBODY && place < troupe->seated;
    const int others = troupe->seated - is_taken;
    const int wait =
        others ? (entrant->wait_sum - (is_taken ? entrant->waits[place] : 0)) * WAIT_WEIGHT / others
               : wait_between(troupe->hunt, entrant->candidate, entrant->candidate) * WAIT_WEIGHT;
    return wait + entrant->size_cost;
}

static bool looks_familiar(const struct troupe *troupe, const struct entrant *entrant)
{
    const struct candidate *candidates = troupe->hunt->candidates;
    for (int i = 0; i < troupe->member_count; i++)
        if (troupe->members[i] != NOBODY &&
            sketches_are_within(&candidates[troupe->members[i]].sketch,
                                &candidates[entrant->candidate].sketch, troupe->distance,
                                troupe->hunt->show->scene.field.width))
            return true;
    return false;
}

/* Gives pick `pick` the best entrant there is. Returns whether that is a change. */
static bool recast(struct troupe *troupe, int pick, int place)
{
    int *member = &troupe->members[troupe->own_count + pick];
    const int before = *member;
    if (before != NOBODY)
        visit(troupe, before, -1);
    *member = NOBODY;

    int best = NOBODY, least = INT_MAX;
    for (int i = 0; i < troupe->entrant_count; i++) {
        const struct entrant *entrant = &troupe->entrants[i];
        if (entrant->body != troupe->wish->bodies[pick])
            continue;
        const int own = own_cost(troupe, entrant, place);
        const int cost = own < least ? own + crowd_cost(troupe, entrant) : own;
        if (cost < least && !looks_familiar(troupe, entrant)) {
            best = entrant->candidate;
            least = cost;
        }
    }
    if (best == NOBODY)
        return false;
    *member = best;
    visit(troupe, best, 1);
    if (best != before)
        seat(troupe, place, best);
    return best != before;
}

/* Returns how many picks it made. */
static int form_panel(struct troupe *troupe)
{
    for (int i = 0; i < troupe->own_count && troupe->seated < PANEL_SIZE; i++)
        if (i != troupe->wish->shunned)
            seat(troupe, troupe->seated, i);

    const int first_place = troupe->seated;
    const int most = int_min(troupe->wish->count, PANEL_SIZE - first_place);
    int picks = 0;
    while (picks < most && recast(troupe, picks, first_place + picks))
        picks++;
    bool changed = true;
    for (int sweep = 0; changed && sweep < MOST_SWEEPS; sweep++) {
        changed = false;
        for (int pick = 0; pick < picks; pick++)
            changed |= recast(troupe, pick, first_place + pick);
    }
    return picks;
}

static int by_body_and_rank(const void *left, const void *right)
{
    const struct entrant *a = left, *b = right;
    if (a->body != b->body)
        return a->body - b->body;
    return a->rank != b->rank ? a->rank - b->rank : a->candidate - b->candidate;
}

static void form_queue(struct troupe *troupe)
{
    for (int i = 0; i < troupe->entrant_count; i++) {
        struct entrant *entrant = &troupe->entrants[i];
        entrant->rank = own_cost(troupe, entrant, NOBODY);
        for (int member = 0; member < troupe->own_count + troupe->seated; member++)
            entrant->is_out |= member >= troupe->own_count && member < troupe->member_count &&
                               troupe->members[member] == entrant->candidate;
    }
    qsort(troupe->entrants, (size_t)troupe->entrant_count, sizeof *troupe->entrants,
          by_body_and_rank);
    for (int i = troupe->entrant_count - 1; i >= 0; i--)
        troupe->heads[troupe->entrants[i].body] = i;
}

/* Takes the best near the head of the body's queue out of it. NULL if the queue is empty. */
static const struct entrant *next_in_queue(struct troupe *troupe, int body)
{
    struct entrant *entrants = troupe->entrants;
    int *head = &troupe->heads[body], best = NOBODY, least = INT_MAX;
    for (int i = *head, seen = 0;
         i < troupe->entrant_count && entrants[i].body == body && seen < QUEUE_HEAD; i++) {
        if (entrants[i].is_out)
            continue;
        const int cost = entrants[i].rank + crowd_cost(troupe, &entrants[i]);
        seen++;
        if (cost < least) {
            best = i;
            least = cost;
        }
    }
    if (best == NOBODY)
        return NULL;
    /* It changes places with the head, which keeps those still waiting together. */
    const struct entrant taken = entrants[best];
    for (int i = best; i > *head; i--)
        entrants[i] = entrants[i - 1];
    entrants[*head] = taken;
    return &entrants[(*head)++];
}

static void open_troupe(struct troupe *troupe, const struct hunt *hunt, const struct wish *wish,
                        bool packed_only)
{
    const struct scene *scene = &hunt->show->scene;
    const int own_count = hunt->show->segment_count, member_count = own_count + wish->count;
    const int crowd_weight = wish->is_thrifty ? THRIFTY_CROWD_WEIGHT : CROWD_WEIGHT;
    const int size_weight = wish->is_thrifty ? THRIFTY_SIZE_WEIGHT : SIZE_WEIGHT;
    *troupe = (struct troupe){
        .hunt = hunt,
        .wish = wish,
        .entrants = NEW_ARRAY(struct entrant, hunt->count),
        .members = NEW_ARRAY(int, member_count),
        .own_count = own_count,
        .member_count = member_count,
        .visits = NEW_ARRAY(int, sketch_zone_count(scene)),
        .visit_cost = crowd_weight * ONE * sketch_zone_count(scene) / SKETCH_LEVELS / SKETCH_LEVELS,
        .distance = int_clamp(scene->field.width / member_count + LEAST_DISTANCE, LEAST_DISTANCE,
                              MOST_DISTANCE),
    };
    for (int i = 0; i < member_count; i++)
        troupe->members[i] = i < own_count ? i : NOBODY;
    for (int i = 0; i < own_count; i++)
        if (i != wish->shunned)
            visit(troupe, i, 1);
    for (int i = own_count; i < hunt->count; i++) {
        const struct candidate *candidate = &hunt->candidates[i];
        if (candidate->segment.length || !packed_only)
            troupe->entrants[troupe->entrant_count++] = (struct entrant){
                .candidate = i,
                .body = candidate->throw.body,
                .size_cost = size_weight * ONE * candidate->bytes / candidate->length};
    }
}

static void close_troupe(struct troupe *troupe)
{
    free(troupe->entrants);
    free(troupe->members);
    free(troupe->visits);
}

int troupe_shortlist(const struct hunt *hunt, const struct wish *wish, int *list, int most)
{
    struct troupe troupe;
    open_troupe(&troupe, hunt, wish, false);
    int count = form_panel(&troupe);
    for (int i = 0; i < count; i++)
        list[i] = troupe.members[troupe.own_count + i];
    form_queue(&troupe);
    for (int turn = count; turn < most; turn++) {
        const struct entrant *entrant = next_in_queue(&troupe, wish->bodies[turn % wish->count]);
        if (entrant) {
            list[count++] = entrant->candidate;
            visit(&troupe, entrant->candidate, 1);
        }
    }
    close_troupe(&troupe);
    return count;
}

void troupe_pick(const struct hunt *hunt, const struct wish *wish, int *picks)
{
    struct troupe troupe;
    open_troupe(&troupe, hunt, wish, true);
    const int seated = form_panel(&troupe);
    int *members = troupe.members + troupe.own_count;
    form_queue(&troupe);
    for (int pick = seated; pick < wish->count; pick++) {
        const struct entrant *entrant;
        do
            entrant = next_in_queue(&troupe, wish->bodies[pick]);
        while (entrant && looks_familiar(&troupe, entrant));
        if (entrant) {
            members[pick] = entrant->candidate;
            visit(&troupe, entrant->candidate, 1);
        }
    }
    for (int pick = 0; pick < wish->count; pick++)
        picks[pick] = members[pick];
    close_troupe(&troupe);
}
