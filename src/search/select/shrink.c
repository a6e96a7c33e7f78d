#include "search/select/shrink.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    KEPT_PERCENT = 85,    /* of the picks; a new fall must cost less than the rest do */
    MORE_HITS = 2,        /* than its parent's; with more, a fall is given up */
    LEAST_NUDGE_BITS = 3, /* smaller nudges mostly give the same fall again */
    FEW_PICKS = 200,      /* up to this many, there are good drops enough for one branch each */
    /* A pick's luck is how far its size lies from its guess. A fall near it shares some thirds. */
    PARENTS_LUCK = 1,
    LIKENESS_LUCK = 2,
    WHOLE_LUCK = 3,
    ONE = 1000,
};

/* What the picks of one body are like. */
struct body_picks {
    int cutoff; /* the cost below which a new fall is kept */
    int ratio;  /* the mean of bytes over guessed bytes, in thousandths */
};

struct shrinking_work {
    struct population *population;
    const struct selection *selection;
    int frames; /* for each pick */
    int *costs; /* of every pick */
    struct body_picks bodies[MAX_BODIES];
};

struct cost_to_beat {
    int cost;
    int pick; /* the one that it looks like, or else its parent */
    int luck; /* that it shares with that pick */
};

static const struct candidate *picked(const struct shrinking_work *work, int pick)
{
    const int number = work->selection->picks[pick];
    return number == NO_CANDIDATE ? NULL : &work->population->candidates[number];
}

static int ratio_of(const struct candidate *candidate)
{
    return (int)((int64_t)ONE * 100 * candidate->bytes / candidate->close_guess);
}

static int by_value(const void *left, const void *right)
{
    const int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

/* A missing pick costs the most, so that any new fall will do for it. */
static struct body_picks price_picks(struct shrinking_work *work, int body)
{
    const struct selection *selection = work->selection;
    int *sorted = NEW_ARRAY(int, selection->request->count + 1), count = 0, found = 0;
    int64_t ratios = 0;
    for (int pick = 0; pick < selection->request->count; pick++) {
        if (selection->request->bodies[pick] != body)
            continue;
        const struct candidate *it = picked(work, pick);
        sorted[count++] = work->costs[pick] =
            it ? selection_cost(selection, pick, selection->picks[pick]) +
                     selection_size_cost(selection, it->bytes, it->segment.length)
               : INT_MAX;
        ratios += it ? ratio_of(it) : 0;
        found += it != NULL;
    }
    qsort(sorted, (size_t)count, sizeof *sorted, by_value);
    const struct body_picks picks = {sorted[count * KEPT_PERCENT / 100],
                                     (int)(ratios / int_max(found, 1))};
    free(sorted);
    return picks;
}

static bool looks_like(const struct shrinking_work *work, int pick, const struct candidate *rival)
{
    return summaries_are_within(&picked(work, pick)->summary, &rival->summary,
                                work->selection->least_distance,
                                work->population->show->scene.field.width);
}

/* That of a pick from the same drop which it looks like, or else the empty or the costlier one. */
static int branch_for(const struct shrinking_work *work, int parent, const struct candidate *rival)
{
    const int count = work->selection->request->count, own = picked(work, parent)->summary.branch;
    if (count <= FEW_PICKS || looks_like(work, parent, rival))
        return own;
    for (int pick = 0; pick < count; pick++)
        if (picked(work, pick) && picked(work, pick)->summary.branch == (own ^ 1) &&
            work->costs[pick] < work->costs[parent] && !looks_like(work, pick, rival))
            return own;
    return own ^ 1;
}

/* Nothing takes the place of one of the scene's own falls. */
static struct cost_to_beat cost_to_beat_for(const struct shrinking_work *work, int parent,
                                            const struct candidate *rival)
{
    const struct selection *selection = work->selection;
    const int own_count = work->population->show->segment_count;
    struct cost_to_beat to_beat = {work->bodies[rival->start.body].cutoff, parent, PARENTS_LUCK};
    for (int i = 0; (i = selection_next_likeness(selection, i, &rival->summary)) >= 0; i++)
        if (i < own_count)
            return (struct cost_to_beat){0, parent, 0};
        else if (work->costs[i - own_count] <= to_beat.cost)
            to_beat =
                (struct cost_to_beat){work->costs[i - own_count], i - own_count, LIKENESS_LUCK};
    return to_beat;
}

static int likely_size_cost(const struct shrinking_work *work, const struct cost_to_beat *to_beat,
                            const struct candidate *rival)
{
    const int usual = work->bodies[rival->start.body].ratio;
    const struct candidate *its = picked(work, to_beat->pick);
    const int luck = ratio_of(its) - work->bodies[its->start.body].ratio;
    const int64_t bytes =
        (int64_t)rival->close_guess * (usual + luck * to_beat->luck / WHOLE_LUCK) / ONE;
    return selection_size_cost(work->selection, (int)bytes, 100 * rival->segment.length);
}

/* A quick test, which takes it that the rival waits and crowds a little less than its parent. */
static bool is_hopeless(const struct shrinking_work *work, int parent,
                        const struct candidate *rival)
{
    const struct candidate *its = picked(work, parent);
    const int beside =
        work->costs[parent] - selection_size_cost(work->selection, its->bytes, its->segment.length);
    const struct cost_to_beat easiest = {work->bodies[rival->start.body].cutoff, parent,
                                         PARENTS_LUCK};
    return likely_size_cost(work, &easiest, rival) + beside * 7 / 8 >= easiest.cost;
}

/* Packs the rival if it is likely to be kept, and sends it if it is. Returns the work it took. */
static int consider(const struct shrinking_work *work, int parent, struct candidate *rival,
                    const struct fall *fall, struct buffer *result)
{
    const struct selection *selection = work->selection;
    if (is_hopeless(work, parent, rival))
        return 0;
    rival->summary.branch = branch_for(work, parent, rival);
    const struct cost_to_beat to_beat = cost_to_beat_for(work, parent, rival);
    const int likely = likely_size_cost(work, &to_beat, rival);
    const int cost = selection_rival_cost(selection, work->population, to_beat.pick, rival);
    if (cost + likely >= to_beat.cost)
        return 0;
    candidate_pack(rival, &work->population->tester, fall);
    if (cost + selection_size_cost(selection, rival->bytes, rival->segment.length) < to_beat.cost)
        candidate_send(rival, result);
    return PACK_WORK * rival->segment.length;
}

static void nudge_one(struct population *population, const void *context, int pick, struct rng *rng,
                      struct buffer *result)
{
    const struct shrinking_work *work = context;
    if (!picked(work, pick))
        return;
    const struct drop_start start = picked(work, pick)->start;
    struct standards *standards = &population->tester.standards[start.body];
    standards->most_hits = picked(work, pick)->segment.hit_count + MORE_HITS;
    for (int frames_left = work->frames; frames_left > 0;) {
        struct fall fall = {0};
        struct candidate rival =
            candidate_try(&population->tester, start_nudged(start, LEAST_NUDGE_BITS, rng), &fall);
        frames_left -= int_max(rival.work, standards->time_unit);
        if (rival.verdict == VERDICT_GOOD)
            frames_left -= consider(work, pick, &rival, &fall, result);
        segment_free(&rival.segment);
        fall_free(&fall);
    }
    standards->most_hits = 0;
}

bool shrink_picks(struct population *population, const struct selection *selection, int frames)
{
    const int count = selection->request->count;
    struct shrinking_work work = {population, selection, frames, .costs = NEW_ARRAY(int, count)};
    for (int body = 0; body < population->show->scene.body_count; body++)
        work.bodies[body] = price_picks(&work, body);
    const bool ok = population_improve(population, count, nudge_one, &work);
    free(work.costs);
    return ok;
}
