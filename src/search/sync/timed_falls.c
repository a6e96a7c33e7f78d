#include "search/sync/timed_falls.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/pool.h"
#include "search/select/selection.h"
#include "search/sync/climb.h"
#include "shuffle/sync/sync_extent.h"

enum {
    BATCH_WORK = 40000, /* frames */
    MOST_BATCHES = 1 << 20,
    /* A loop needs a launch on frame 0 exactly, whose drop is released this little before. */
    CLOSER_FRAMES = 8,
    PROGRESS_STEPS = 1000,
};

static void add_fall(struct timed_falls *falls, int candidate, const struct segment *segment)
{
    if (falls->count == falls->capacity) {
        falls->capacity = 2 * falls->capacity + 1;
        falls->candidates = memory_resize(falls->candidates, falls->capacity, sizeof(int));
        falls->rhythms = memory_resize(falls->rhythms, falls->capacity, sizeof *falls->rhythms);
    }
    falls->candidates[falls->count] = candidate;
    falls->rhythms[falls->count] = (struct rhythm){0};
    rhythm_add(&falls->rhythms[falls->count++], &falls->population->show->scene, segment, 0);
}

void timed_falls_open(struct timed_falls *falls, struct population *population, int drops,
                      int left_out)
{
    const struct show *show = population->show;
    const struct sync_extent extent = sync_extent_of(show, drops);
    *falls =
        (struct timed_falls){population, beat_map_of(&show->scene, extent.length), extent.slots,
                             .own = show->segment_count - (left_out != NO_CANDIDATE)};
    for (int i = 0; i < show->segment_count; i++)
        if (i != left_out)
            add_fall(falls, i, &show->segments[i]);
}

void timed_falls_close(struct timed_falls *falls)
{
    for (int i = 0; i < falls->count; i++)
        rhythm_free(&falls->rhythms[i]);
    free(falls->rhythms);
    free(falls->candidates);
    beat_map_free(&falls->map);
}

struct timed_gathering {
    struct timed_falls *falls;
    const struct timed_order *order;
    int bodies[MAX_BODIES], body_count;
    int first_stream, found;
    int64_t work;
};

static struct climb_goal goal_of(const struct timed_gathering *gathering, int batch,
                                 struct rng *rng)
{
    const struct timed_falls *falls = gathering->falls;
    const struct beats *beats = &falls->map.beats;
    const int frame = gathering->order->frames[batch % gathering->order->frame_count];
    struct climb_goal goal = {&falls->map, gathering->bodies[rng_below(rng, gathering->body_count)],
                              frame, UINT64_MAX, falls->misses};
    if (frame == 0 && beats->loop) {
        goal.first = floor_mod(-CLOSER_FRAMES, beats->length);
        goal.starts = window_between(0, 0, CLOSER_FRAMES - 1);
    }
    return goal;
}

static void climb_batch(void *context, int index, struct buffer *result)
{
    const struct timed_gathering *gathering = context;
    struct population *population = gathering->falls->population;
    struct rng rng = rng_start(population->seed, (uint64_t)(gathering->first_stream + index));
    for (int work = 0; work < BATCH_WORK;) {
        const struct climb_goal goal = goal_of(gathering, index, &rng);
        struct candidate candidate = climb(&population->tester, &goal, &rng);
        work += candidate.work;
        candidate_send(&candidate, result);
        segment_free(&candidate.segment);
    }
}

static bool collect_climbs(void *context, int index, const void *result, size_t size)
{
    struct timed_gathering *gathering = context;
    const struct timed_order *order = gathering->order;
    struct population *population = gathering->falls->population;
    for (const char *next = result; next < (const char *)result + size;) {
        struct candidate candidate;
        next = candidate_receive(next, &candidate);
        gathering->work += candidate.work;
        if (candidate.verdict == VERDICT_GOOD) {
            add_fall(gathering->falls, population->count, &candidate.segment);
            population_add(population, &candidate);
            gathering->found++;
        } else {
            segment_free(&candidate.segment);
        }
    }
    population->streams++;
    const int done = int_max((int)(gathering->work * PROGRESS_STEPS / order->most_work),
                             gathering->found * PROGRESS_STEPS / order->enough);
    /* Every place gets its turn before there are enough. */
    const bool goes_on = done < PROGRESS_STEPS || index + 1 < order->frame_count;
    diag_progress(population->diag, "finding falls that keep time",
                  goes_on ? int_min(done, PROGRESS_STEPS - 1) : PROGRESS_STEPS, PROGRESS_STEPS);
    return goes_on;
}

bool timed_falls_gather(struct timed_falls *falls, const struct timed_order *order)
{
    struct population *population = falls->population;
    struct timed_gathering gathering = {falls, order, .first_stream = population->streams};
    for (int body = 0; body < population->show->scene.body_count; body++)
        if (order->body == EVERY_BODY ? !population->surveys[body].is_blocked : body == order->body)
            gathering.bodies[gathering.body_count++] = body;
    const struct pool_work work = {MOST_BATCHES, population->jobs, &gathering, climb_batch,
                                   collect_climbs};
    return pool_run(&work, population->diag);
}

/* Packing moves a fall by up to a pixel, so it joins the population again, with its true track. */
bool timed_falls_pack(struct timed_falls *falls, const int *list, int count)
{
    struct population *population = falls->population;
    int *unpacked = NEW_ARRAY(int, count), *candidates = NEW_ARRAY(int, count), found = 0;
    for (int i = 0; i < count; i++)
        if (list[i] >= falls->own && timed_fall(falls, list[i])->bytes == 0) {
            unpacked[found] = list[i];
            candidates[found++] = falls->candidates[list[i]];
        }
    const bool ok = population_pack(population, candidates, found);
    for (int i = 0; ok && i < found; i++) {
        const struct candidate packed = population->candidates[candidates[i]];
        population->candidates[candidates[i]].segment = (struct segment){0};
        falls->candidates[unpacked[i]] = population_add(population, &packed);
    }
    free(unpacked);
    free(candidates);
    return ok;
}
