#include "search/select/descend.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "quantize/quantize.h"
#include "search/trial/guess.h"

enum {
    STRETCH_WORK = 300, /* time units that are simulated */
    MORE_HITS = 1,      /* than the best has; with more, a try is given up */
    NUDGE_SIZES = 4,    /* powers of two */
    SPIN_BITS = 2,      /* more than for the speed */
    /* A start that is slow or fast may leave no usable fall. The pace is that of the longest. */
    PACE_PERCENT = 110,
    PIXELS_FOR_A_BYTE = 5,
    BYTE = 100, /* of a guess */
};

static const struct stretch {
    int end_percent; /* of the longest fall */
    int nudge_bits;  /* the most; 0 takes drops at random */
} stretches[] = {{30, 0}, {53, 12}, {76, 9}, {100, 6}};

struct descent {
    struct drop_tester *tester;
    struct rng *rng;
    struct drop_start start; /* the best so far */
    int cost;                /* its cost up to the end of this stretch */
    struct candidate found;  /* its whole fall, in the last stretch */
};

static struct standards *standards_of_body(const struct descent *descent)
{
    return &descent->tester->standards[descent->start.body];
}

/* Judges the first `frames` by their guessed bytes and their pace. Returns the work it took. */
static int try_start(struct descent *descent, struct drop_start start, int frames)
{
    const struct show *show = descent->tester->show;
    const struct drop drop = start_to_drop(&start);
    struct fall fall = {0};
    struct segment rough = {0};
    if (simulator_run(descent->tester->simulator, &drop, frames, &fall, NULL) == OUTCOME_TOO_LONG &&
        quantize_roughly(&show->scene, &show->sprites[start.body], &fall, &rough)) {
        const int due = PACE_PERCENT * show->scene.field.height * frames /
                        standards_of_body(descent)->most_frames; /* in hundredths */
        const int cost = guess_by_bends(show, &fall, &rough) +
                         abs(fall.path[fall.length - 1].y - due) / PIXELS_FOR_A_BYTE;
        if (cost < descent->cost) {
            descent->start = start;
            descent->cost = cost;
        }
    }
    const int work = fall.length;
    segment_free(&rough);
    fall_free(&fall);
    return work;
}

/*
 * Whether the rival is worth packing. If the best packed smaller than its guess, a nudged copy
 * probably does too, by about half as much.
 */
static bool may_beat(const struct candidate *rival, const struct descent *descent)
{
    const int overestimate = descent->found.close_guess - BYTE * descent->found.bytes;
    return 1000 * (rival->close_guess - overestimate / 2 - BYTE) / rival->segment.length <
           descent->cost;
}

/* Judges a whole fall by its bytes a frame. Returns the work it took. */
static int try_whole(struct descent *descent, struct drop_start start)
{
    struct fall fall = {0};
    struct candidate rival = candidate_try(descent->tester, start, &fall);
    int work = rival.work;
    if (rival.verdict == VERDICT_GOOD && may_beat(&rival, descent)) {
        candidate_pack(&rival, descent->tester, &fall);
        work += PACK_WORK * rival.segment.length;
        const int cost = 1000 * BYTE * rival.bytes / rival.segment.length;
        if (cost < descent->cost) {
            descent->start = start;
            descent->cost = cost;
            standards_of_body(descent)->most_hits = rival.segment.hit_count + MORE_HITS;
            segment_free(&descent->found.segment);
            descent->found = rival;
            rival.segment = (struct segment){0};
        }
    }
    segment_free(&rival.segment);
    fall_free(&fall);
    return work;
}

static struct drop_start next_start(const struct descent *descent, const struct stretch *stretch)
{
    struct drop_start start = descent->start;
    if (stretch->nudge_bits == 0)
        return start_at_random(descent->tester, start.body, descent->rng);
    const int most = 1 << (stretch->nudge_bits - rng_below(descent->rng, NUDGE_SIZES));
    start.vx += rng_between(descent->rng, -most, most);
    start.spin += rng_between(descent->rng, -(most << SPIN_BITS), most << SPIN_BITS);
    return start;
}

static void improve_stretch(struct descent *descent, const struct stretch *stretch)
{
    struct standards *standards = standards_of_body(descent);
    const int frames = int_max(standards->most_frames * stretch->end_percent / 100, 1);
    descent->cost = INT_MAX;
    struct drop_start start = descent->start;
    for (int work = 0; work < STRETCH_WORK * standards->time_unit;
         start = next_start(descent, stretch))
        work += int_max(stretch->end_percent < 100 ? try_start(descent, start, frames)
                                                   : try_whole(descent, start),
                        standards->time_unit);
    standards->most_hits = 0;
}

static void descend(struct population *population, const void *bodies, int index, struct rng *rng,
                    struct buffer *result)
{
    struct drop_tester *tester = &population->tester;
    struct descent descent = {tester, rng,
                              .start = start_at_random(tester, ((const int *)bodies)[index], rng)};
    for (int i = 0; i < COUNT_OF(stretches); i++)
        improve_stretch(&descent, &stretches[i]);
    if (descent.found.bytes > 0)
        candidate_send(&descent.found, result);
    segment_free(&descent.found.segment);
}

bool descend_for_bodies(struct population *population, const int *bodies, int count)
{
    return population_improve(population, count, descend, bodies);
}
