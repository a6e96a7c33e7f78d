#include "search/sync/timed_falls.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/pool.h"
#include "lib/show/shots.h"
#include "search/select/selection.h"
#include "search/sync/climb.h"
#include "shuffle/sync/sync_extent.h"

enum {
    BATCH_WORK = 40000, /* frames */
    MOST_BATCHES = 1 << 20,
    ENTRY_FRAMES = 16, /* at most, from a drop's release to its launch */
    PROGRESS_STEPS = 1000,
};

/* The shot is of `segments`, the first of which is candidate `first` of the population. */
static void add_fall(struct timed_falls *falls, const struct shot *shot,
                     const struct segment *segments, int first)
{
    if (falls->count == falls->capacity) {
        falls->capacity = 2 * falls->capacity + 1;
        falls->items = memory_resize(falls->items, falls->capacity, sizeof *falls->items);
    }
    struct timed_fall *fall = &falls->items[falls->count++];
    *fall = (struct timed_fall){.members = NEW_ARRAY(struct timed_member, shot->count),
                                .count = shot->count};
    for (int i = 0; i < shot->count; i++) {
        const struct shot_member member = shot->members[i];
        fall->members[i] = (struct timed_member){first + member.segment, member.offset};
        rhythm_add(&fall->rhythm, &falls->population->show->scene, &segments[member.segment],
                   member.offset);
    }
}

void timed_falls_open(struct timed_falls *falls, struct population *population, int drops,
                      int left_out)
{
    const struct show *show = population->show;
    const struct sync_extent extent = sync_extent_of(show, drops);
    *falls = (struct timed_falls){population, beat_map_of(&show->scene, extent.length),
                                  extent.slots, .group_size = 1};
    struct shots shots;
    shots_of(show->segments, show->segment_count, &shots);
    for (int i = 0; i < shots.count; i++)
        if (shots.items[i].members[0].segment != left_out)
            add_fall(falls, &shots.items[i], show->segments, 0);
    shots_free(&shots);
    falls->own = falls->count;
}

void timed_falls_close(struct timed_falls *falls)
{
    for (int i = 0; i < falls->count; i++) {
        rhythm_free(&falls->items[i].rhythm);
        free(falls->items[i].members);
    }
    free(falls->items);
    beat_map_free(&falls->map);
}

int timed_fall_bytes(const struct timed_falls *falls, int fall)
{
    const struct timed_fall *item = &falls->items[fall];
    int bytes = 0;
    for (int i = 0; i < item->count; i++)
        bytes += falls->population->candidates[item->members[i].candidate].bytes;
    return bytes;
}

int timed_fall_cued_start(const struct timed_falls *falls, struct timed_member member,
                          const struct cue *cue)
{
    const struct population *population = falls->population;
    const struct segment *segment = member.candidate < population->show->segment_count
                                        ? &population->show->segments[member.candidate]
                                        : &population->candidates[member.candidate].segment;
    if (cue->hit > segment->hit_count)
        return -1;
    const int start =
        cue->frame - member.offset - (cue->hit ? segment->hits[cue->hit - 1].frame : 0);
    return start >= 0 && start < falls->map.beats.length ? start : -1;
}

struct timed_gathering {
    struct timed_falls *falls;
    const struct timed_order *order;
    int bodies[MAX_BODIES], body_count;
    int first_stream, found;
    int64_t work;
};

/* How long before its cue the window for a drop's release starts. */
static int lead_of(const struct timed_falls *falls, const struct cue *cue, struct rng *rng)
{
    const struct standards *standards = falls->population->tester.standards;
    const int latest = int_min(cue->hit * standards->time_unit / 2, standards->most_frames);
    return cue->hit == 0 ? ENTRY_FRAMES
                         : rng_between(rng, WINDOW_FRAMES, int_max(latest, WINDOW_FRAMES));
}

static struct climb_goal goal_of(const struct timed_gathering *gathering, int batch,
                                 struct rng *rng)
{
    static const struct cue loop_point = {0};
    const struct timed_falls *falls = gathering->falls;
    const struct beats *beats = &falls->map.beats;
    const int frame = gathering->order->frames[batch % gathering->order->frame_count];
    struct climb_goal goal = {&falls->map,
                              frame,
                              UINT64_MAX,
                              falls->misses,
                              gathering->order->cue,
                              gathering->order->may_hurry,
                              .count = falls->group_size};
    for (int i = 0; i < goal.count; i++)
        goal.bodies[i] = gathering->bodies[rng_below(rng, gathering->body_count)];
    if (!goal.cue && frame == 0 && beats->loop)
        goal.cue = &loop_point;
    if (goal.cue) {
        const int lead = lead_of(falls, goal.cue, rng), first = goal.cue->frame - lead;
        goal.first = beats->loop ? floor_mod(first, beats->length) : int_max(first, 0);
        goal.starts = window_between(0, 0, lead);
    }
    return goal;
}

/* The result is the work that it took, and then the members of all that it found. */
static void climb_batch(void *context, int index, struct buffer *result)
{
    const struct timed_gathering *gathering = context;
    struct population *population = gathering->falls->population;
    struct rng rng = rng_start(population->seed, (uint64_t)(gathering->first_stream + index));
    int work = 0;
    buffer_add(result, &work, sizeof work);
    while (work < BATCH_WORK) {
        const struct climb_goal goal = goal_of(gathering, index, &rng);
        struct candidate members[MOST_TIMED_MEMBERS];
        const bool is_found = climb(&population->tester, &goal, &rng, members, &work);
        for (int i = 0; is_found && i < goal.count; i++) {
            candidate_send(&members[i], result);
            segment_free(&members[i].segment);
        }
    }
    memcpy(result->data, &work, sizeof work);
}

/* Returns the bytes after it. */
static const char *receive_fall(struct timed_falls *falls, const char *bytes)
{
    struct candidate members[MOST_TIMED_MEMBERS];
    struct segment segments[MOST_TIMED_MEMBERS];
    for (int i = 0; i < falls->group_size; i++) {
        bytes = candidate_receive(bytes, &members[i]);
        segments[i] = members[i].segment;
    }
    struct shots shots;
    shots_of(segments, falls->group_size, &shots);
    add_fall(falls, &shots.items[0], segments, falls->population->count);
    shots_free(&shots);
    for (int i = 0; i < falls->group_size; i++)
        population_add(falls->population, &members[i]);
    return bytes;
}

static bool collect_climbs(void *context, int index, const void *result, size_t size)
{
    struct timed_gathering *gathering = context;
    const struct timed_order *order = gathering->order;
    struct population *population = gathering->falls->population;
    const char *end = (const char *)result + size;
    gathering->work += *(const int *)result;
    for (const char *next = (const char *)result + sizeof(int); next < end; gathering->found++)
        next = receive_fall(gathering->falls, next);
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

/*
 * Packing moves a fall by up to a pixel, so it joins the population again, with its true track.
 * Groups are packed as they are found.
 */
bool timed_falls_pack(struct timed_falls *falls, const int *list, int count)
{
    struct population *population = falls->population;
    int *unpacked = NEW_ARRAY(int, count), *candidates = NEW_ARRAY(int, count), found = 0;
    for (int i = 0; i < count; i++)
        if (list[i] >= falls->own && timed_fall_bytes(falls, list[i]) == 0) {
            unpacked[found] = list[i];
            candidates[found++] = falls->items[list[i]].members[0].candidate;
        }
    const bool ok = population_pack(population, candidates, found);
    for (int i = 0; ok && i < found; i++) {
        const struct candidate packed = population->candidates[candidates[i]];
        population->candidates[candidates[i]].segment = (struct segment){0};
        falls->items[unpacked[i]].members[0].candidate = population_add(population, &packed);
    }
    free(unpacked);
    free(candidates);
    return ok;
}
