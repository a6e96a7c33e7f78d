#include "search/trial/population.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/pool.h"

enum {
    BATCH_DROPS = 16,
    MOST_BATCHES = 1 << 20,
    /* The frames that are tried for a body's first usable fall, and then for each further one. */
    FRAMES_FOR_THE_FIRST = 1500000,
    FRAMES_FOR_EACH = 200000,
    MOST_FRAMES_TRIED = 100000000,
    MOST_FRAMES_KEPT = 2500000, /* more are kept only if they are needed: it bounds the memory */
    PROGRESS_STEPS = 1000,
};

int population_add(struct population *population, const struct candidate *candidate)
{
    if (population->count == population->capacity) {
        population->capacity = 2 * population->capacity + 1;
        population->candidates =
            memory_resize(population->candidates, population->capacity, sizeof *candidate);
    }
    struct segment *segment = &population->candidates[population->count].segment;
    population->candidates[population->count++] = *candidate;
    const int number = tracks_add(population->tracks, segment);
    if (candidate->summary.branch == NO_BRANCH)
        population->candidates[number].summary.branch = 2 * (number + 1);
    if (candidate->bytes == 0) {
        const int length = segment->length;
        segment_free(segment);
        segment->length = length;
    }
    return number;
}

void population_remove_last(struct population *population)
{
    segment_free(&population->candidates[--population->count].segment);
    tracks_remove_last(population->tracks);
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

static void add_own(struct population *population, const struct segment *segment)
{
    struct candidate own = {.start.body = segment->body,
                            .segment = {.body = segment->body, .length = segment->length}};
    own.segment.frames = memory_copy(segment->frames, segment->length, sizeof *segment->frames);
    summary_make(&own.summary, &population->show->scene, segment);
    population_add(population, &own);
}

bool population_open(struct population *population, const struct show *show, int jobs,
                     struct diag *diag)
{
    *population = (struct population){
        .tester = {.show = show, .simulator = simulator_new(&show->scene, diag)},
        .show = show,
        .tracks = tracks_new(&show->scene, show->sprites),
        .seed = seed_of(&show->scene),
        .jobs = jobs,
        .diag = diag,
    };
    for (int body = 0; body < show->scene.body_count; body++)
        population->tester.standards[body] = standards_of(&show->scene);
    for (int i = 0; i < show->segment_count; i++)
        add_own(population, &show->segments[i]);
    if (population->tester.simulator)
        simulator_watch(population->tester.simulator, judge_is_moving,
                        population->tester.standards);
    return population->tester.simulator != NULL;
}

void population_close(struct population *population)
{
    for (int i = 0; i < population->count; i++)
        segment_free(&population->candidates[i].segment);
    free(population->candidates);
    tracks_free(population->tracks);
    if (population->tester.simulator)
        simulator_free(population->tester.simulator);
}

struct gathering_work {
    struct population *population;
    const int *needs;
    int bodies[MAX_BODIES], body_count; /* those that are being tried */
    int first_stream;
    int64_t frames;
};

/* Where usable falls are rare, every other try is near one that the survey found. */
static struct drop_start next_start(const struct population *population, int body, struct rng *rng)
{
    const struct body_survey *survey = &population->surveys[body];
    if (survey->rare_count == 0 || rng_below(rng, 2))
        return start_at_random(&population->tester, body, rng);
    return start_nudged(survey->rare[rng_below(rng, survey->rare_count)], 0, rng);
}

static void try_batch(void *context, int index, struct buffer *result)
{
    const struct gathering_work *gathering = context;
    const struct drop_tester *tester = &gathering->population->tester;
    const int body = gathering->bodies[index % gathering->body_count];
    struct rng rng =
        rng_start(gathering->population->seed, (uint64_t)(gathering->first_stream + index));
    for (int i = 0; i < BATCH_DROPS; i++) {
        struct fall fall = {0};
        struct candidate candidate =
            candidate_try(tester, next_start(gathering->population, body, &rng), &fall);
        candidate_send(&candidate, result);
        segment_free(&candidate.segment);
        fall_free(&fall);
    }
}

static bool is_worth_trying(const struct gathering_work *gathering, int body)
{
    const struct population *population = gathering->population;
    const int usable = population->tally[body][VERDICT_GOOD];
    if (gathering->needs[body] == 0 || population->frames_tried >= MOST_FRAMES_TRIED ||
        population->body_frames[body] >= FRAMES_FOR_THE_FIRST + (int64_t)FRAMES_FOR_EACH * usable)
        return false;
    return usable < gathering->needs[body] || (population->frames_tried < gathering->frames &&
                                               population->frames_kept < MOST_FRAMES_KEPT);
}

static void report_progress(const struct gathering_work *gathering)
{
    const struct population *population = gathering->population;
    int64_t done = (population->frames_tried + 1) * PROGRESS_STEPS / (gathering->frames + 1);
    for (int i = 0; i < gathering->body_count; i++) {
        const int body = gathering->bodies[i], usable = population->tally[body][VERDICT_GOOD];
        const int64_t share = (int64_t)usable * PROGRESS_STEPS / gathering->needs[body];
        done = share < done ? share : done;
    }
    diag_progress(population->diag, "trying drops",
                  done < PROGRESS_STEPS ? (int)done : PROGRESS_STEPS - 1, PROGRESS_STEPS);
}

static bool collect_batch(void *context, int index, const void *result, size_t size)
{
    const struct gathering_work *gathering = context;
    struct population *population = gathering->population;
    const int body = gathering->bodies[index % gathering->body_count];
    for (const char *next = result; next < (const char *)result + size;) {
        struct candidate candidate;
        next = candidate_receive(next, &candidate);
        population->tally[body][candidate.verdict]++;
        /* A drop that fails at once must count for something, or trying would never end. */
        const int work = int_max(candidate.work, population->tester.standards->time_unit);
        population->frames_tried += work;
        population->body_frames[body] += work;
        if (candidate.verdict == VERDICT_GOOD) {
            population->frames_kept += work;
            population_add(population, &candidate);
        } else {
            segment_free(&candidate.segment);
        }
    }
    population->streams++;
    report_progress(gathering);
    return is_worth_trying(gathering, body);
}

bool population_gather(struct population *population, const int needs[MAX_BODIES], int64_t frames)
{
    for (;;) {
        struct gathering_work gathering = {population, needs, .first_stream = population->streams,
                                           .frames = frames};
        for (int body = 0; body < population->show->scene.body_count; body++)
            if (is_worth_trying(&gathering, body))
                gathering.bodies[gathering.body_count++] = body;
        if (gathering.body_count == 0)
            break;
        const struct pool_work work = {MOST_BATCHES, population->jobs, &gathering, try_batch,
                                       collect_batch};
        if (!pool_run(&work, population->diag))
            return false;
    }
    diag_progress(population->diag, "trying drops", PROGRESS_STEPS, PROGRESS_STEPS);
    return true;
}

struct packing_work {
    struct population *population;
    int *list;
    int count;
};

/* Simulating it again is quicker than packing it, and saves keeping every path. */
static void pack_one(void *context, int index, struct buffer *result)
{
    const struct packing_work *packing = context;
    const struct population *population = packing->population;
    struct fall fall = {0};
    struct candidate candidate = candidate_try(
        &population->tester, population->candidates[packing->list[index]].start, &fall);
    candidate_pack(&candidate, &population->tester, &fall);
    candidate.summary.branch = population->candidates[packing->list[index]].summary.branch;
    candidate_send(&candidate, result);
    segment_free(&candidate.segment);
    fall_free(&fall);
}

static bool collect_packed(void *context, int index, const void *result, size_t size)
{
    const struct packing_work *packing = context;
    (void)size;
    candidate_receive(result, &packing->population->candidates[packing->list[index]]);
    diag_progress(packing->population->diag, "packing falls", index + 1, packing->count);
    return true;
}

bool population_pack(struct population *population, const int *list, int count)
{
    struct packing_work packing = {population, NEW_ARRAY(int, count), 0};
    for (int i = 0; i < count; i++)
        if (population->candidates[list[i]].bytes == 0)
            packing.list[packing.count++] = list[i];
    const struct pool_work work = {packing.count, population->jobs, &packing, pack_one,
                                   collect_packed};
    const bool ok = pool_run(&work, population->diag);
    free(packing.list);
    return ok;
}

struct improving_work {
    struct population *population;
    int count;
    fall_improver *improve;
    const void *context;
};

static void improve_one(void *context, int index, struct buffer *result)
{
    const struct improving_work *improving = context;
    struct population *population = improving->population;
    struct rng rng = rng_start(population->seed, (uint64_t)(population->streams + index));
    improving->improve(population, improving->context, index, &rng, result);
}

static bool collect_improved(void *context, int index, const void *result, size_t size)
{
    const struct improving_work *improving = context;
    for (size_t done = 0; done < size;) {
        struct candidate candidate;
        done = (size_t)(candidate_receive((const char *)result + done, &candidate) -
                        (const char *)result);
        population_add(improving->population, &candidate);
    }
    diag_progress(improving->population->diag, "polishing falls", index + 1, improving->count);
    return true;
}

bool population_improve(struct population *population, int count, fall_improver *improve,
                        const void *context)
{
    struct improving_work improving = {population, count, improve, context};
    const struct pool_work work = {count, population->jobs, &improving, improve_one,
                                   collect_improved};
    const bool ok = pool_run(&work, population->diag);
    population->streams += count;
    return ok;
}
