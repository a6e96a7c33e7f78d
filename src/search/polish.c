#include "search/polish.h"

#include "lib/base/numbers.h"
#include "lib/os/pool.h"

enum {
    GUESS_SLACK = 2, /* bytes by which a fall may well beat its guess */
    PACK_WORK = 3,   /* packing a frame takes about as long as simulating this many */
};

struct polishing {
    struct hunt *hunt;
    const struct troupe *troupe;
    int frames;
};

/* The best fall so far for one pick. */
struct climb {
    int pick;
    struct candidate best;
    int cost;
    bool has_improved; /* only then does it own the segment */
    int frames_left;
};

static void consider(struct climb *climb, const struct polishing *polishing,
                     struct candidate *rival, const struct fall *fall)
{
    struct hunt *hunt = polishing->hunt;
    const int length = rival->segment.length, number = hunt_add(hunt, rival);
    const int luck = (climb->best.guess - climb->best.bytes) * length / climb->best.segment.length;
    const int hoped = rival->guess - luck - GUESS_SLACK;
    rival->segment = (struct segment){0};
    const int cost = troupe_cost(polishing->troupe, climb->pick, number);
    const bool is_promising =
        cost + troupe_size_cost(polishing->troupe, hoped, length) < climb->cost &&
        !troupe_has_likeness(polishing->troupe, climb->pick, &rival->sketch);
    hunt_remove_last(hunt);
    if (!is_promising)
        return;

    candidate_pack(rival, &hunt->range, fall);
    climb->frames_left -= PACK_WORK * length;
    const int whole = cost + troupe_size_cost(polishing->troupe, rival->bytes, length);
    if (whole >= climb->cost)
        return;
    if (climb->has_improved)
        segment_free(&climb->best.segment);
    *climb = (struct climb){climb->pick, *rival, whole, true, climb->frames_left};
    rival->segment = (struct segment){0};
}

static void polish_one(void *context, int pick, struct buffer *result)
{
    const struct polishing *polishing = context;
    const struct troupe *troupe = polishing->troupe;
    struct hunt *hunt = polishing->hunt;
    const int number = troupe->picks[pick];
    if (number == NOBODY)
        return;
    struct climb climb = {pick, hunt->candidates[number], .frames_left = polishing->frames};
    climb.cost = troupe_cost(troupe, pick, number) +
                 troupe_size_cost(troupe, climb.best.bytes, climb.best.segment.length);

    struct rng rng = rng_start(hunt->seed, (uint64_t)(hunt->streams + pick));
    while (climb.frames_left > 0) {
        struct fall fall = {0};
        struct candidate rival =
            candidate_try(&hunt->range, toss_nudged(climb.best.toss, &rng), &fall);
        climb.frames_left -= int_max(rival.work, hunt->range.standards.beat);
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
    const struct polishing *polishing = context;
    struct candidate candidate;
    if (size > 0) {
        candidate_receive(result, &candidate);
        hunt_add(polishing->hunt, &candidate);
    }
    diag_progress(polishing->hunt->diag, "polishing falls", pick + 1,
                  polishing->troupe->wish->count);
    return true;
}

bool polish_picks(struct hunt *hunt, const struct troupe *troupe, int frames)
{
    const int count = troupe->wish->count;
    struct polishing polishing = {hunt, troupe, frames};
    const struct pool_work work = {count, hunt->jobs, &polishing, polish_one, collect_polished};
    const bool ok = pool_run(&work, hunt->diag);
    hunt->streams += count;
    return ok;
}
