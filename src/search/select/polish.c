#include "search/select/polish.h"

#include "lib/base/numbers.h"
#include "lib/os/pool.h"

enum {
    GUESS_SLACK = 2, /* bytes by which a fall may well be smaller than its guess */
    PACK_WORK = 3,   /* packing a frame takes about as long as simulating this many */
    /* In a fill, size decides, so larger falls are given up early and near misses are kept. */
    FILL_MORE_HITS = 2,
    FILL_MORE_BYTES = 1,
    FILL_NEAR_MISS_PERCENT = 6,
};

struct polishing_work {
    struct population *population;
    const struct selection *selection;
    int frames;
    bool is_fill;
};

/* The best fall so far for one pick. */
struct hill_climb {
    int pick;
    struct candidate best;
    int cost;
    bool has_improved; /* only then does it own the segment */
    int frames_left;
    struct buffer *result; /* gains the falls that the population is to keep */
};

/* Waiting and crowding. It takes the rival's rough segment. */
static int cost_beside_others(const struct hill_climb *climb,
                              const struct polishing_work *polishing, struct candidate *rival)
{
    const int number = population_add(polishing->population, rival);
    rival->segment = (struct segment){0};
    const int cost = selection_cost(polishing->selection, climb->pick, number);
    population_remove_last(polishing->population);
    return cost;
}

static void consider(struct hill_climb *climb, const struct polishing_work *polishing,
                     struct candidate *rival, const struct fall *fall)
{
    const struct selection *selection = polishing->selection;
    const struct candidate *best = &climb->best;
    const int length = rival->segment.length;
    const int luck = (best->guess - best->bytes) * length / best->segment.length;
    const int hoped = rival->guess - luck - GUESS_SLACK;
    if (polishing->is_fill &&
        (hoped - FILL_MORE_BYTES) * best->segment.length > best->bytes * length)
        return;
    const int cost = cost_beside_others(climb, polishing, rival);
    if (cost + selection_size_cost(selection, hoped, length) >= climb->cost ||
        selection_has_likeness(selection, climb->pick, &rival->summary))
        return;

    candidate_pack(rival, &polishing->population->tester, fall);
    climb->frames_left -= PACK_WORK * length;
    const int whole = cost + selection_size_cost(selection, rival->bytes, length);
    if (polishing->is_fill && whole < climb->cost + climb->cost / 100 * FILL_NEAR_MISS_PERCENT)
        candidate_send(rival, climb->result);
    if (whole >= climb->cost)
        return;
    if (climb->has_improved)
        segment_free(&climb->best.segment);
    *climb =
        (struct hill_climb){climb->pick, *rival, whole, true, climb->frames_left, climb->result};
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
                               .frames_left = polishing->frames, .result = result};
    climb.cost = selection_cost(selection, pick, number) +
                 selection_size_cost(selection, climb.best.bytes, climb.best.segment.length);

    struct standards *standards = &population->tester.standards[climb.best.start.body];
    struct rng rng = rng_start(population->seed, (uint64_t)(population->streams + pick));
    while (climb.frames_left > 0) {
        struct fall fall = {0};
        if (polishing->is_fill)
            standards->most_hits = climb.best.segment.hit_count + FILL_MORE_HITS;
        struct candidate rival =
            candidate_try(&population->tester, start_nudged(climb.best.start, &rng), &fall);
        climb.frames_left -= int_max(rival.work, standards->time_unit);
        if (rival.verdict == VERDICT_GOOD)
            consider(&climb, polishing, &rival, &fall);
        segment_free(&rival.segment);
        fall_free(&fall);
    }
    standards->most_hits = 0;
    if (climb.has_improved && !polishing->is_fill)
        candidate_send(&climb.best, result);
    if (climb.has_improved)
        segment_free(&climb.best.segment);
}

static bool collect_polished(void *context, int pick, const void *result, size_t size)
{
    const struct polishing_work *polishing = context;
    for (size_t done = 0; done < size;) {
        struct candidate candidate;
        done = (size_t)(candidate_receive((const char *)result + done, &candidate) -
                        (const char *)result);
        population_add(polishing->population, &candidate);
    }
    diag_progress(polishing->population->diag, "polishing falls", pick + 1,
                  polishing->selection->request->count);
    return true;
}

bool polish_picks(struct population *population, const struct selection *selection, int frames)
{
    const int count = selection->request->count;
    struct polishing_work polishing = {population, selection, frames,
                                       selection->request->purpose != FOR_A_SHOW};
    const struct pool_work work = {count, population->jobs, &polishing, polish_one,
                                   collect_polished};
    const bool ok = pool_run(&work, population->diag);
    population->streams += count;
    return ok;
}
