#include "search/cued.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/dry_run.h"

enum { CUED_STREAM = -100, MOST_EXCHANGES = 200, EXCHANGE_WORK = 20000 };

void cued_require_hits(struct population *population, int first, int end)
{
    const struct scene *scene = &population->show->scene;
    for (const struct cue *cue = scene->cues; cue < scene->cues + scene->cue_count; cue++)
        for (int body = 0; body < scene->body_count && cue->drop >= first && cue->drop < end;
             body++) {
            struct standards *standards = &population->tester.standards[body];
            standards->least_hits = int_max(standards->least_hits, cue->hit);
        }
}

static bool cues_hold(const struct population *population, const struct picks *picks)
{
    struct diag ignored = {0};
    struct dry_run run;
    return dry_run_picks(population, picks->list, picks->count, false, &run, &ignored);
}

void cued_arrange(const struct population *population, struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    int *cued = NEW_ARRAY(int, scene->cue_count), count = 0;
    for (int i = 0; i < scene->cue_count; i++)
        if (scene->cues[i].drop >= scene->drop_count)
            cued[count++] = scene->cues[i].drop - scene->drop_count;

    struct rng rng = rng_start(population->seed, (uint64_t)CUED_STREAM);
    /* Each try schedules the whole show, so a large one gets fewer. */
    const int tries = int_min(MOST_EXCHANGES, EXCHANGE_WORK / (scene->drop_count + picks->count));
    for (int i = 0; count > 0 && i < tries && !cues_hold(population, picks); i++) {
        const int one = cued[rng_below(&rng, count)], other = rng_below(&rng, picks->count);
        const struct {
            int candidate, body;
        } was = {picks->list[one], picks->bodies[one]};
        picks->list[one] = picks->list[other];
        picks->bodies[one] = picks->bodies[other];
        picks->list[other] = was.candidate;
        picks->bodies[other] = was.body;
    }
    free(cued);
}
