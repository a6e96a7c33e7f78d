#include "search/hunt.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/numbers.h"
#include "common/pool.h"
#include "common/rng.h"
#include "quantize/quantize.h"

enum {
    BATCH_DROPS = 16,
    MOST_BATCHES = 1 << 20,
    /* Speeds are in pixels and degrees a beat. */
    MOST_SIDEWAYS = 30,
    LEAST_DOWNWARD = 5,
    MOST_DOWNWARD = 40,
    MOST_SPIN = 240,
    /* A body gets this many simulated frames to show a usable fall, and as many again for each. */
    FIRST_PATIENCE = 1500000,
    PATIENCE_PER_FALL = 200000,
    MOST_FRAMES_TRIED = 100000000,
    MOST_FRAMES_KEPT = 2500000, /* more are kept only if they are needed: it bounds the memory */
    PROGRESS_STEPS = 1000,
};

/* What a worker sends for each drop. A good one's path and hits follow. */
struct trial {
    struct throw throw;
    int verdict, length, hit_count, contact_frames;
};

struct gathering {
    struct hunt *hunt;
    const int *needs;
    int bodies[MAX_BODIES], body_count; /* those that are being tried */
    int first_batch;
    int64_t frames;
};

struct drop throw_to_drop(const struct throw *throw)
{
    return (struct drop){.body = throw->body,
                         .x = throw->x_tenths / 10.0,
                         .y = throw->y,
                         .angle = throw->angle,
                         .vx = throw->vx,
                         .vy = throw->vy,
                         .spin = throw->spin};
}

static struct candidate *add_candidate(struct hunt *hunt, const struct segment *segment)
{
    if (hunt->count == hunt->capacity) {
        hunt->capacity = 2 * hunt->capacity + 1;
        hunt->candidates =
            memory_resize(hunt->candidates, hunt->capacity, sizeof *hunt->candidates);
    }
    struct candidate *candidate = &hunt->candidates[hunt->count++];
    *candidate = (struct candidate){.throw.body = segment->body, .length = segment->length};
    sketch_make(&candidate->sketch, &hunt->show->scene, segment);
    tracks_add(hunt->tracks, segment);
    return candidate;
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

bool hunt_open(struct hunt *hunt, const struct show *show, int jobs, struct diag *diag)
{
    *hunt = (struct hunt){.show = show,
                          .standards = standards_of(&show->scene),
                          .simulator = simulator_new(&show->scene, diag),
                          .tracks = tracks_new(&show->scene, show->sprites),
                          .seed = seed_of(&show->scene),
                          .jobs = jobs,
                          .diag = diag};
    for (int i = 0; i < show->segment_count; i++)
        add_candidate(hunt, &show->segments[i]);
    if (hunt->simulator)
        simulator_watch(hunt->simulator, judge_is_moving, &hunt->standards);
    return hunt->simulator != NULL;
}

void hunt_close(struct hunt *hunt)
{
    for (int i = 0; i < hunt->count; i++) {
        fall_free(&hunt->candidates[i].fall);
        segment_free(&hunt->candidates[i].segment);
    }
    free(hunt->candidates);
    tracks_free(hunt->tracks);
    if (hunt->simulator)
        simulator_free(hunt->simulator);
}

static int random_speed(const struct hunt *hunt, struct rng *rng, int least, int most)
{
    const int64_t rate = hunt->show->scene.field.frames_per_1000_seconds;
    return (int)round_div(rng_between(rng, least, most) * rate, 1000 * hunt->standards.beat);
}

static struct throw random_throw(const struct hunt *hunt, int body, struct rng *rng)
{
    const struct scene *scene = &hunt->show->scene;
    const int clearance = (int)ceil_div(simulator_radius(hunt->simulator, body), 100) + 1;
    const int margin = scene->walled ? int_min(clearance, scene->field.width / 2 - 1) : 0;
    struct throw throw = {.body = body, .y = -clearance};
    throw.x_tenths = rng_between(rng, 10 * margin, 10 * (scene->field.width - margin) - 1);
    throw.angle = rng_below(rng, 360);
    throw.vx = random_speed(hunt, rng, -MOST_SIDEWAYS, MOST_SIDEWAYS);
    throw.vy = random_speed(hunt, rng, LEAST_DOWNWARD, MOST_DOWNWARD);
    throw.spin = random_speed(hunt, rng, -MOST_SPIN, MOST_SPIN);
    return throw;
}

static void try_batch(void *context, int index, struct buffer *result)
{
    const struct gathering *gathering = context;
    const struct hunt *hunt = gathering->hunt;
    const int batch = gathering->first_batch + index;
    const int body = gathering->bodies[index % gathering->body_count];
    /* The path starts and ends a little way off the screen. */
    const int limit =
        int_min(hunt->standards.most_frames + hunt->standards.beat / 2, MAX_FALL_FRAMES);
    struct rng rng = rng_start(hunt->seed, (uint64_t)batch);
    for (int i = 0; i < BATCH_DROPS; i++) {
        const struct throw throw = random_throw(hunt, body, &rng);
        const struct drop drop = throw_to_drop(&throw);
        struct fall fall = {0};
        struct fall_report report = {0};
        const enum outcome outcome = simulator_run(hunt->simulator, &drop, limit, &fall, &report);
        const enum verdict verdict =
            judge_fall(&hunt->standards, &hunt->show->sprites[body], outcome, &fall, &report);
        const struct trial trial = {throw, verdict, fall.length, fall.hit_count,
                                    report.contact_frames};
        buffer_add(result, &trial, sizeof trial);
        if (verdict == VERDICT_GOOD) {
            buffer_add(result, fall.path, fall.length * sizeof *fall.path);
            buffer_add(result, fall.hits, fall.hit_count * sizeof *fall.hits);
        }
        fall_free(&fall);
    }
}

/* Only the order of these guesses matters: they choose what is worth packing. */
static int guess_bytes(const struct trial *trial)
{
    enum { BYTES_A_FALL = 12, BYTES_A_HIT = 3, FRAMES_A_BYTE = 16 };
    return BYTES_A_FALL + BYTES_A_HIT * trial->hit_count + trial->contact_frames / 2 +
           trial->length / FRAMES_A_BYTE;
}

static void keep_fall(struct hunt *hunt, const struct trial *trial, const struct pose *path,
                      const struct hit *hits)
{
    const int body = trial->throw.body;
    const struct fall fall = {body, memory_copy(path, trial->length, sizeof *path), trial->length,
                              memory_copy(hits, trial->hit_count, sizeof *hits), trial->hit_count};
    struct segment rough = {0};
    quantize_roughly(&hunt->show->scene, &hunt->show->sprites[body], &fall, &rough);
    struct candidate *candidate = add_candidate(hunt, &rough);
    candidate->throw = trial->throw;
    candidate->fall = fall;
    candidate->bytes = guess_bytes(trial);
    segment_free(&rough);
    hunt->usable[body]++;
    hunt->frames_kept += trial->length;
}

static bool is_worth_trying(const struct gathering *gathering, int body)
{
    const struct hunt *hunt = gathering->hunt;
    if (gathering->needs[body] == 0 || hunt->frames_tried >= MOST_FRAMES_TRIED ||
        hunt->body_frames[body] >= FIRST_PATIENCE + (int64_t)PATIENCE_PER_FALL * hunt->usable[body])
        return false;
    return hunt->usable[body] < gathering->needs[body] ||
           (hunt->frames_tried < gathering->frames && hunt->frames_kept < MOST_FRAMES_KEPT);
}

static void report_progress(const struct gathering *gathering)
{
    const struct hunt *hunt = gathering->hunt;
    int64_t done = hunt->frames_tried * PROGRESS_STEPS / (gathering->frames + 1);
    for (int i = 0; i < gathering->body_count; i++) {
        const int body = gathering->bodies[i];
        const int64_t share = (int64_t)hunt->usable[body] * PROGRESS_STEPS / gathering->needs[body];
        done = share < done ? share : done;
    }
    diag_progress(hunt->diag, "trying drops",
                  done < PROGRESS_STEPS ? (int)done : PROGRESS_STEPS - 1, PROGRESS_STEPS);
}

static bool collect_batch(void *context, int index, const void *result, size_t size)
{
    const struct gathering *gathering = context;
    struct hunt *hunt = gathering->hunt;
    for (const char *next = result; next < (const char *)result + size;) {
        const struct trial *trial = (const void *)next;
        next += sizeof *trial;
        hunt->tally[trial->throw.body][trial->verdict]++;
        /* Even a drop that fails at once must use up some patience. */
        const int work = int_max(trial->length, hunt->standards.beat);
        hunt->frames_tried += work;
        hunt->body_frames[trial->throw.body] += work;
        if (trial->verdict == VERDICT_GOOD) {
            const struct pose *path = (const void *)next;
            const struct hit *hits = (const void *)(path + trial->length);
            keep_fall(hunt, trial, path, hits);
            next = (const void *)(hits + trial->hit_count);
        }
    }
    hunt->batches++;
    report_progress(gathering);
    return is_worth_trying(gathering, gathering->bodies[index % gathering->body_count]);
}

bool hunt_gather(struct hunt *hunt, const int needs[MAX_BODIES], int64_t frames)
{
    for (;;) {
        struct gathering gathering = {hunt, needs, .first_batch = hunt->batches, .frames = frames};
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
