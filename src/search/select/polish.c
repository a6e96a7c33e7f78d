#include "search/select/polish.h"

#include "lib/base/numbers.h"
#include "lib/os/pool.h"

enum {
    GUESS_SLACK = 2, /* bytes by which a fall may well be smaller than its guess */
    PACK_WORK = 3,   /* packing a frame takes about as long as simulating this many */
};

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
    struct population *population = polishing->population;
    const int length = rival->segment.length, number = population_add(population, rival);
    const int luck = (climb->best.guess - climb->best.bytes) * length / climb->best.segment.length;
    const int hoped = rival->guess - luck - GUESS_SLACK;
    rival->segment = (struct segment){0};
    const int cost = selection_cost(polishing->selection, climb->pick, number);
    const bool is_promising =
        cost + selection_size_cost(polishing->selection, hoped, length) < climb->cost &&
        !selection_has_likeness(polishing->selection, climb->pick, &rival->summary);
    population_remove_last(population);
    if (!is_promising)
        return;

    candidate_pack(rival, &population->tester, fall);
    climb->frames_left -= PACK_WORK * length;
    const int whole = cost + selection_size_cost(polishing->selection, rival->bytes, length);
    if (whole >= climb->cost)
        return;
    if (climb->has_improved)
        segment_free(&climb->best.segment);
    *climb = (struct hill_climb){climb->pick, *rival, whole, true, climb->frames_left};
    rival->segment = (struct segment){0};
}

static void polish_one(void *context, int pick, struct buffer *result)
{
    const struct polishing_work *polishing = context;
    const struct selection *selection = polishing->selection;
    struct population *population = polishing->population;
    const int number = selection->picks[pick];
    if (number == NO_CANDIDATE)
        return;
    struct hill_climb climb = {pick, population->candidates[number],
                               .frames_left = polishing->frames};
    climb.cost = selection_cost(selection, pick, number) +
                 selection_size_cost(selection, climb.best.bytes, climb.best.segment.length);

    struct rng rng = rng_start(population->seed, (uint64_t)(population->streams + pick));
    while (climb.frames_left > 0) {
        struct fall fall = {0};
        struct candidate rival =
            candidate_try(&population->tester, start_nudged(climb.best.start, &rng), &fall);
        climb.frames_left -= int_max(rival.work, population->tester.standards->time_unit);
        if (rival.verdict == VERDICT_GOOD)
            consider(&climb, polishing, &rival, &fall);
        segment_free(&rival.segment);
        fall_free(&fall);
    }
    if (climb.has_improved) {
        candidate_send(&climb.best, result);
        segment_free(&climb.best.segment);
    }
}

static bool collect_polished(void *context, int pick, const void *result, size_t size)
{
    const struct polishing_work *polishing = context;
    struct candidate candidate;
    if (size > 0) {
        candidate_receive(result, &candidate);
        population_add(polishing->population, &candidate);
    }
    diag_progress(polishing->population->diag, "polishing falls", pick + 1,
                  polishing->selection->request->count);
    return true;
}

bool polish_picks(struct population *population, const struct selection *selection, int frames)
{
    const int count = selection->request->count;
    struct polishing_work polishing = {population, selection, frames};
    const struct pool_work work = {count, population->jobs, &polishing, polish_one,
                                   collect_polished};
    const bool ok = pool_run(&work, population->diag);
    population->streams += count;
    return ok;
}
