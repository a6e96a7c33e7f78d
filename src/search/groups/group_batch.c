#include "search/groups/group_batch.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/pool.h"
#include "search/groups/group_climb.h"
#include "search/groups/shower.h"

enum {
    LARGEST_CLIMB = 6, /* where the kernel has no lanes, a larger group is a shower */
    ROUNDS = 3,        /* in each, every group climbs beside the others as the last one left them */
    /* Frames to simulate. */
    WORK_A_GROUP = 240000,
    WORK_A_FILL = 3000000,
    LEAST_WORK = 15000,
    SYNC_WORK_SCALE = 6,
    PERCENT_STEP = 61, /* near the golden ratio, so that any number of groups is evenly spread */
};

struct batch_work {
    struct population *population;
    const struct group_order *order;
    struct group_climb *climbs;
    int count;
    struct group_scorer *scorer;
    int round, first_stream;
};

bool group_is_shower(const struct scene *scene, int size)
{
    return scene->kernel->rule == RULE_OUTLINES && size > LARGEST_CLIMB;
}

/* At random, but so that the rest can be divided too, if any size allows that. */
static int next_size(const struct scene *scene, int left, struct rng *rng)
{
    const int least = scene->search_group[0], most = scene->search_group[1];
    const int choices = most - least + 1, first = rng_below(rng, choices);
    for (int i = 0; i < choices; i++) {
        const int size = least + (first + i) % choices, rest = left - size;
        if (rest >= 0 && ceil_div(rest, most) * least <= rest)
            return size;
    }
    return int_min(left, most);
}

static void plan_groups(struct batch_work *batch, const struct picks *picks)
{
    struct population *population = batch->population;
    const int drops = batch->order->drops;
    struct rng rng = rng_start(population->seed, (uint64_t)population->streams++);
    int *bodies = NEW_ARRAY(int, picks->count + drops);
    picks_share_out(population, bodies, picks->count + drops);
    for (int planned = 0, percent = rng_below(&rng, 100); planned < drops; batch->count++) {
        batch->climbs = memory_resize(batch->climbs, batch->count + 1, sizeof *batch->climbs);
        struct group_climb *climb = &batch->climbs[batch->count];
        *climb =
            (struct group_climb){.size = next_size(&population->show->scene, drops - planned, &rng),
                                 .percent = (percent + batch->count * PERCENT_STEP) % 100};
        for (int i = 0; i < climb->size; i++)
            climb->start.members[i].body = bodies[picks->count + planned++];
    }
    free(bodies);
}

static int work_a_round(const struct batch_work *batch)
{
    const int share = int_clamp(WORK_A_FILL / batch->count, LEAST_WORK, WORK_A_GROUP);
    const bool keeps_time = batch->population->show->scene.sync.source != SYNC_NONE;
    return share * (keeps_time ? SYNC_WORK_SCALE : 1) / ROUNDS;
}

static void run_group(void *context, int index, struct buffer *result)
{
    const struct batch_work *batch = context;
    const struct drop_tester *tester = &batch->population->tester;
    struct rng rng = rng_start(batch->population->seed, (uint64_t)(batch->first_stream + index));
    struct group_climb climb = batch->climbs[index];
    if (!group_is_shower(&tester->show->scene, climb.size)) {
        if (batch->round == 0 || climb.start.count > 0)
            group_climb_on(&climb, tester, batch->scorer, work_a_round(batch), &rng);
    } else if (batch->round == 0) {
        climb.start.count = climb.size;
        climb.crowd = shower_find(tester, batch->order->crowd, &rng, &climb.start);
        if (climb.crowd == 0)
            climb.start.count = 0;
    }
    buffer_add(result, &climb, sizeof climb);
}

/* If the first few cannot be found, the others are not tried. */
static bool collect_group(void *context, int index, const void *result, size_t size)
{
    struct batch_work *batch = context;
    memcpy(&batch->climbs[index], result, size);
    diag_progress(batch->population->diag, "trying groups", batch->round * batch->count + index + 1,
                  ROUNDS * batch->count);
    return index != 1 || batch->climbs[0].start.count + batch->climbs[1].start.count > 0;
}

static bool run_round(struct batch_work *batch)
{
    struct population *population = batch->population;
    const struct show *show = population->show;
    batch->scorer = group_scorer_new(show, show->segment_count + batch->order->drops,
                                     batch->order->saves_bytes);
    for (int i = 0; i < int_min(batch->count, MOST_NEIGHBOURS); i++) {
        const struct group_climb *climb =
            &batch->climbs[(i + batch->round * MOST_NEIGHBOURS) % batch->count];
        if (climb->start.count == 0 || group_is_shower(&show->scene, climb->size))
            continue;
        struct group_trial trial =
            group_try(&population->tester, &climb->start, NULL, SEGMENTS_ROUGH);
        if (trial.is_good)
            group_scorer_add_neighbour(batch->scorer, &trial);
        group_trial_free(&trial);
    }
    batch->first_stream = population->streams;
    population->streams += batch->count;
    const struct pool_work work = {batch->count, population->jobs, batch, run_group, collect_group};
    const bool ok = pool_run(&work, population->diag);
    group_scorer_free(batch->scorer);
    return ok;
}

static void add_to_picks(struct population *population, const struct group_start *start,
                         struct picks *picks)
{
    const size_t total = (size_t)(picks->count + start->count);
    picks->list = memory_resize(picks->list, total, sizeof *picks->list);
    picks->bodies = memory_resize(picks->bodies, total, sizeof *picks->bodies);
    group_join_population(population, start, population->show->scene.drop_count + picks->count,
                          picks->list + picks->count);
    for (int i = 0; i < start->count; i++)
        picks->bodies[picks->count++] = start->members[i].body;
}

static void warn_of_jams(const struct batch_work *batch)
{
    int least = batch->order->crowd;
    for (int i = 0; i < batch->count; i++)
        least = batch->climbs[i].crowd ? int_min(least, batch->climbs[i].crowd) : least;
    if (least < batch->order->crowd)
        diag_warn(batch->population->diag, AT_SCENE("pegs"),
                  "a shower of %d bodies at once kept jamming, so it thins to %d; wider gaps and "
                  "fewer ledges would let more through",
                  batch->order->crowd, least);
}

static bool refuse(const struct batch_work *batch)
{
    const struct scene *scene = &batch->population->show->scene;
    const int size = batch->climbs[0].size;
    struct diag *diag = batch->population->diag;
    const struct place *at = AT_KEY(AT_SCENE("search"), "group");
    if (group_is_shower(scene, size)) {
        diag_error(diag, at, "every shower of %d bodies jammed or took too long", size);
        return diag_hint(diag, "widen the gaps between the pegs, or make the bodies smaller");
    }
    diag_error(diag, at, "found no group of %d bodies that the kernel can show", size);
    return diag_hint(diag, "ask for smaller groups, or for 1, which is drops that never meet");
}

bool group_batch_find(struct population *population, const struct group_order *order,
                      struct picks *picks)
{
    struct batch_work batch = {.population = population, .order = order};
    const int before = picks->count;
    bool ok = true;
    plan_groups(&batch, picks);
    for (; ok && batch.round < ROUNDS; batch.round++)
        ok = run_round(&batch);
    for (int i = 0; ok && i < batch.count; i++)
        if (batch.climbs[i].start.count > 0)
            add_to_picks(population, &batch.climbs[i].start, picks);
    ok = ok && (picks->count > before || refuse(&batch));
    if (ok)
        warn_of_jams(&batch);
    free(batch.climbs);
    return ok;
}
