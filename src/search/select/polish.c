#include "search/select/polish.h"

#include "lib/base/numbers.h"

enum { GUESS_SLACK = 2 }; /* bytes by which a fall may well be smaller than its guess */

struct polishing_work {
    struct population *population;
    const struct selection *selection;
    int frames;
};

/* The best fall so far for one pick. */
struct hill_climb {
    int pick;
    struct candidate best;
    int cost;
    bool has_improved; /* only then does it own the segment */
    int frames_left;
};

static void consider(struct hill_climb *climb, const struct polishing_work *polishing,
                     struct candidate *rival, const struct fall *fall)
{
    const struct selection *selection = polishing->selection;
    const struct candidate *best = &climb->best;
    const int length = rival->segment.length;
    const int luck = (best->guess - best->bytes) * length / best->segment.length;
    const int hoped = rival->guess - luck - GUESS_SLACK;
    const int cost = selection_rival_cost(selection, polishing->population, climb->pick, rival);
    if (cost + selection_size_cost(selection, hoped, length) >= climb->cost ||
        selection_has_likeness(selection, climb->pick, &rival->summary))
        return;

    candidate_pack(rival, &polishing->population->tester, fall);
    climb->frames_left -= PACK_WORK * length;
    const int whole = cost + selection_size_cost(selection, rival->bytes, length);
    if (whole >= climb->cost)
        return;
    if (climb->has_improved)
        segment_free(&climb->best.segment);
    *climb = (struct hill_climb){climb->pick, *rival, whole, true, climb->frames_left};
    rival->segment = (struct segment){0};
}

static void polish_one(struct population *population, const void *context, int pick,
                       struct rng *rng, struct buffer *result)
{
    const struct polishing_work *polishing = context;
    const struct selection *selection = polishing->selection;
    const int number = selection->picks[pick];
    if (number == NO_CANDIDATE)
        return;
    struct hill_climb climb = {pick, population->candidates[number],
                               .frames_left = polishing->frames};
    climb.cost = selection_cost(selection, pick, number) +
                 selection_size_cost(selection, climb.best.bytes, climb.best.segment.length);

    const struct standards *standards = &population->tester.standards[climb.best.start.body];
    while (climb.frames_left > 0) {
        struct fall fall = {0};
        struct candidate rival =
            candidate_try(&population->tester, start_nudged(climb.best.start, 0, rng), &fall);
        climb.frames_left -= int_max(rival.work, standards->time_unit);
        if (rival.verdict == VERDICT_GOOD)
            consider(&climb, polishing, &rival, &fall);
        segment_free(&rival.segment);
        fall_free(&fall);
    }
    if (!climb.has_improved)
        return;
    candidate_send(&climb.best, result);
    segment_free(&climb.best.segment);
}

bool polish_picks(struct population *population, const struct selection *selection, int frames)
{
    const struct polishing_work polishing = {population, selection, frames};
    return population_improve(population, selection->request->count, polish_one, &polishing);
}
