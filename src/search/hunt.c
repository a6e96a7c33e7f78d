#include "search/hunt.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/pool.h"

enum {
    BATCH_DROPS = 16,
    MOST_BATCHES = 1 << 20,
    /* The frames that a body gets to show a usable fall, and then for each further one. */
    FIRST_PATIENCE = 1500000,
    PATIENCE_A_FALL = 200000,
    MOST_FRAMES_TRIED = 100000000,
    MOST_FRAMES_KEPT = 2500000, /* more are kept only if they are needed: it bounds the memory */
    PROGRESS_STEPS = 1000,
};

int hunt_add(struct hunt *hunt, const struct candidate *candidate)
{
    if (hunt->count == hunt->capacity) {
        hunt->capacity = 2 * hunt->capacity + 1;
        hunt->candidates = memory_resize(hunt->candidates, hunt->capacity, sizeof *candidate);
    }
    struct segment *segment = &hunt->candidates[hunt->count].segment;
    hunt->candidates[hunt->count++] = *candidate;
    const int number = tracks_add(hunt->tracks, segment);
    if (candidate->bytes == 0) {
        const int length = segment->length;
        segment_free(segment);
        segment->length = length;
    }
    return number;
}

void hunt_remove_last(struct hunt *hunt)
{
    segment_free(&hunt->candidates[--hunt->count].segment);
    tracks_remove_last(hunt->tracks);
}

/* The scene's drops count too, or a drop that the user deleted would be found again. */
static uint64_t seed_of(const struct scene *scene)
{
    uint64_t seed = scene->seed;
    for (const struct drop *drop = scene->drops; drop < scene->drops + scene->drop_count; drop++) {
        const int64_t mark = scaled(drop->x, 1000) * 2 * MAX_SPIN + scaled(drop->spin, 1);
        struct rng rng = rng_start(seed, (uint64_t)mark);
        seed = rng_next(&rng);
    }
    return seed;
}

static void add_own(struct hunt *hunt, const struct segment *segment)
{
    struct candidate own = {.toss.body = segment->body,
                            .segment = {.body = segment->body, .length = segment->length}};
    own.segment.frames = memory_copy(segment->frames, segment->length, sizeof *segment->frames);
    sketch_make(&own.sketch, &hunt->show->scene, segment);
    hunt_add(hunt, &own);
}

bool hunt_open(struct hunt *hunt, const struct show *show, int jobs, struct diag *diag)
{
    *hunt = (struct hunt){
        .range = {show, standards_of(&show->scene), simulator_new(&show->scene, diag)},
        .show = show,
        .tracks = tracks_new(&show->scene, show->sprites),
        .seed = seed_of(&show->scene),
        .jobs = jobs,
        .diag = diag,
    };
    for (int i = 0; i < show->segment_count; i++)
        add_own(hunt, &show->segments[i]);
    if (hunt->range.simulator)
        simulator_watch(hunt->range.simulator, judge_is_moving, &hunt->range.standards);
    return hunt->range.simulator != NULL;
}

void hunt_close(struct hunt *hunt)
{
    for (int i = 0; i < hunt->count; i++)
        segment_free(&hunt->candidates[i].segment);
    free(hunt->candidates);
    tracks_free(hunt->tracks);
    if (hunt->range.simulator)
        simulator_free(hunt->range.simulator);
}

struct gathering {
    struct hunt *hunt;
    const int *needs;
    int bodies[MAX_BODIES], body_count; /* those that are being tried */
    int first_stream;
    int64_t frames;
};

static void try_batch(void *context, int index, struct buffer *result)
{
    const struct gathering *gathering = context;
    const struct range *range = &gathering->hunt->range;
    const int body = gathering->bodies[index % gathering->body_count];
    struct rng rng = rng_start(gathering->hunt->seed, (uint64_t)(gathering->first_stream + index));
    for (int i = 0; i < BATCH_DROPS; i++) {
        struct fall fall = {0};
        struct candidate candidate = candidate_try(range, toss_at_random(range, body, &rng), &fall);
        candidate_send(&candidate, result);
        segment_free(&candidate.segment);
        fall_free(&fall);
    }
}

static bool is_worth_trying(const struct gathering *gathering, int body)
{
    const struct hunt *hunt = gathering->hunt;
    const int usable = hunt->tally[body][VERDICT_GOOD];
    if (gathering->needs[body] == 0 || hunt->frames_tried >= MOST_FRAMES_TRIED ||
        hunt->body_frames[body] >= FIRST_PATIENCE + (int64_t)PATIENCE_A_FALL * usable)
        return false;
    return usable < gathering->needs[body] ||
           (hunt->frames_tried < gathering->frames && hunt->frames_kept < MOST_FRAMES_KEPT);
}

static void report_progress(const struct gathering *gathering)
{
    const struct hunt *hunt = gathering->hunt;
    int64_t done = (hunt->frames_tried + 1) * PROGRESS_STEPS / (gathering->frames + 1);
    for (int i = 0; i < gathering->body_count; i++) {
        const int body = gathering->bodies[i], usable = hunt->tally[body][VERDICT_GOOD];
        const int64_t share = (int64_t)usable * PROGRESS_STEPS / gathering->needs[body];
        done = share < done ? share : done;
    }
    diag_progress(hunt->diag, "trying drops",
                  done < PROGRESS_STEPS ? (int)done : PROGRESS_STEPS - 1, PROGRESS_STEPS);
}

static bool collect_batch(void *context, int index, const void *result, size_t size)
{
    const struct gathering *gathering = context;
    struct hunt *hunt = gathering->hunt;
    const int body = gathering->bodies[index % gathering->body_count];
    for (const char *next = result; next < (const char *)result + size;) {
        struct candidate candidate;
        next = candidate_receive(next, &candidate);
        hunt->tally[body][candidate.verdict]++;
        /* Even a drop that fails at once must use up some patience. */
        const int work = int_max(candidate.work, hunt->range.standards.beat);
        hunt->frames_tried += work;
        hunt->body_frames[body] += work;
        if (candidate.verdict == VERDICT_GOOD) {
            hunt->frames_kept += work;
            hunt_add(hunt, &candidate);
        } else {
            segment_free(&candidate.segment);
        }
    }
    hunt->streams++;
    report_progress(gathering);
    return is_worth_trying(gathering, body);
}

bool hunt_gather(struct hunt *hunt, const int needs[MAX_BODIES], int64_t frames)
{
    for (;;) {
        struct gathering gathering = {hunt, needs, .first_stream = hunt->streams, .frames = frames};
        for (int body = 0; body < hunt->show->scene.body_count; body++)
            if (is_worth_trying(&gathering, body))
                gathering.bodies[gathering.body_count++] = body;
        if (gathering.body_count == 0)
            break;
        const struct pool_work work = {MOST_BATCHES, hunt->jobs, &gathering, try_batch,
                                       collect_batch};
        if (!pool_run(&work, hunt->diag))
            return false;
    }
    diag_progress(hunt->diag, "trying drops", PROGRESS_STEPS, PROGRESS_STEPS);
    return true;
}

struct packing {
    struct hunt *hunt;
    int *list;
    int count;
};

/* Simulating it again is quicker than packing it, and saves keeping every path. */
static void pack_one(void *context, int index, struct buffer *result)
{
    const struct packing *packing = context;
    const struct hunt *hunt = packing->hunt;
    struct fall fall = {0};
    struct candidate candidate =
        candidate_try(&hunt->range, hunt->candidates[packing->list[index]].toss, &fall);
    candidate_pack(&candidate, &hunt->range, &fall);
    candidate_send(&candidate, result);
    segment_free(&candidate.segment);
    fall_free(&fall);
}

static bool collect_packed(void *context, int index, const void *result, size_t size)
{
    const struct packing *packing = context;
    (void)size;
    candidate_receive(result, &packing->hunt->candidates[packing->list[index]]);
    diag_progress(packing->hunt->diag, "packing falls", index + 1, packing->count);
    return true;
}

bool hunt_pack(struct hunt *hunt, const int *list, int count)
{
    struct packing packing = {hunt, NEW_ARRAY(int, count), 0};
    for (int i = 0; i < count; i++)
        if (hunt->candidates[list[i]].bytes == 0)
            packing.list[packing.count++] = list[i];
    const struct pool_work work = {packing.count, hunt->jobs, &packing, pack_one, collect_packed};
    const bool ok = pool_run(&work, hunt->diag);
    free(packing.list);
    return ok;
}
