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

int cued_least_picks(const struct scene *scene)
{
    int least = 0;
    for (int i = 0; i < scene->cue_count; i++)
        least = int_max(least, scene->cues[i].drop + 1 - scene->drop_count);
    return least;
}

bool cued_check_places(const struct population *population, const struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    const int places = scene->drop_count + picks->count;
    for (int i = 0; i < scene->cue_count; i++)
        if (scene->cues[i].drop >= places) {
            diag_error(population->diag, AT_INDEX(AT_SCENE("cues"), i),
                       "drop %d is cued, but this show takes only %d drops", scene->cues[i].drop,
                       places);
            if (scene->sync.source != SYNC_NONE)
                return diag_hint(population->diag,
                                 "cue the first drops, from 0 on: with \"sync\", how many a show "
                                 "takes depends on its cues");
            return diag_hint(population->diag, "cue a drop from 0 to %d", places - 1);
        }
    return true;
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
    if (cued_least_picks(scene) > picks->count)
        return;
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
