/* Follows the drops of a group together, a frame at a time. */
#include <limits.h>

#include "simulate/group/body_hits.h"
#include "simulate/group/islands.h"
#include "simulate/math/units.h"

enum {
    /* Of one body in another, in hundredths of a pixel. */
    DEEPEST_START = 1,
    DEEPEST_OVERLAP = 100,

    GREATEST_MASS_RATIO = 64, /* which keeps the impulses within range */
};

struct group_run {
    struct simulator *simulator;
    const struct drop *drops;
    int count, frame_limit;
    real largest_area;
    int next_release; /* INT_MAX when all are out */
    struct trajectory *moving[MAX_GROUP];
    int moving_count;
    bool has_left[MAX_GROUP];
    struct group_result result;
};

/* Keeps the first failure. */
static void note_outcome(struct group_run *run, enum outcome outcome, int drop, int other)
{
    if (outcome == OUTCOME_LEFT) {
        run->has_left[drop] = true;
    } else if (outcome != UNDECIDED && run->result.outcome == OUTCOME_LEFT) {
        run->result.outcome = outcome;
        run->result.drop = drop;
        run->result.other = other;
    }
}

static void note_own_outcome(struct group_run *run, const struct trajectory *trajectory,
                             enum outcome outcome)
{
    note_outcome(run, outcome, trajectory->body.index, NO_DROP);
}

/* All bodies are of one density. */
static void release(struct group_run *run, int index)
{
    struct simulator *simulator = run->simulator;
    const struct solid *solid = &simulator->solids[run->drops[index].body];
    struct trajectory *trajectory = simulator_trajectory(simulator, index);
    const enum outcome outcome = trajectory_start(trajectory, &simulator->world, solid,
                                                  &run->drops[index], run->frame_limit);
    trajectory->body.index = index;
    trajectory->body.mass =
        real_max(real_div(solid->area, run->largest_area), real_ratio(1, GREATEST_MASS_RATIO));
    simulator->engine->add(&simulator->world, &trajectory->body);
    note_own_outcome(run, trajectory, outcome);
    if (outcome == UNDECIDED)
        run->moving[run->moving_count++] = trajectory;
}

static void release_those_due(struct group_run *run, int frame)
{
    run->next_release = INT_MAX;
    for (int i = 0; i < run->count; i++)
        if (run->drops[i].delay == frame)
            release(run, i);
        else if (run->drops[i].delay > frame)
            run->next_release = int_min(run->next_release, run->drops[i].delay);
}

void simulator_choose_releases(struct simulator *simulator, release_chooser *chooser, void *context)
{
    simulator->chooser = chooser;
    simulator->chooser_context = context;
}

static bool is_choosing(const struct group_run *run)
{
    return run->simulator->chooser && run->next_release == OPEN_DELAY;
}

static bool chooses_a_release(const struct group_run *run, int frame)
{
    struct pose poses[MAX_GROUP] = {0};
    for (int i = 0; i < run->moving_count; i++)
        poses[i] = run->moving[i]->path[run->moving[i]->fall.length - 1];
    return run->simulator->chooser(run->simulator->chooser_context, frame, poses,
                                   run->moving_count);
}

static void check_overlap(struct group_run *run, struct trajectory *one, struct trajectory *other)
{
    const int depth = -real_round(bodies_gap(&one->body, &other->body, REAL_ZERO), HUNDREDTHS, 1);
    const struct trajectory *newer = one->fall.length <= other->fall.length ? one : other;
    const int newer_index = newer->body.index;
    const int older_index = (newer == one ? other : one)->body.index;
    run->result.deepest = int_max(run->result.deepest, depth);
    if (newer->fall.length == 1 && depth > DEEPEST_START)
        note_outcome(run, OUTCOME_STARTS_INSIDE, newer_index, older_index);
    else if (depth > DEEPEST_OVERLAP)
        note_outcome(run, OUTCOME_SINKS, newer_index, older_index);
}

static bool share_island(const struct group_run *run, int one, int other)
{
    return other >= 0 && other < run->moving_count &&
           run->moving[one]->body.island == run->moving[other]->body.island;
}

/* Checks where the bodies are, and marks those that may touch anything during the next frame. */
static void look_ahead(struct group_run *run, bool *may_touch)
{
    islands_find(&run->simulator->world, run->moving, run->moving_count, run->simulator->skin);
    for (int i = 0; i < run->moving_count; i++) {
        struct trajectory *trajectory = run->moving[i];
        if (trajectory->free_frames == 0)
            note_own_outcome(run, trajectory, simulator_look_ahead(run->simulator, trajectory));
        for (int j = i - 1; share_island(run, i, j); j--)
            check_overlap(run, trajectory, run->moving[j]);
        may_touch[i] = trajectory->free_frames == 0 || share_island(run, i, i - 1) ||
                       share_island(run, i, i + 1);
    }
}

static void move_bodies(struct group_run *run, const bool *may_touch)
{
    struct world *world = &run->simulator->world;
    struct moving_body *stepped[MAX_GROUP];
    int count = 0;
    for (int i = 0; i < run->moving_count; i++)
        if (may_touch[i]) {
            struct moving_body *body = stepped[count++] = &run->moving[i]->body;
            body->before = body->motion;
        }
    world->collision_count = 0;
    if (count > 0)
        run->simulator->engine->step(world, stepped, count);
    for (int i = 0; i < run->moving_count; i++)
        note_own_outcome(run, run->moving[i], trajectory_take_step(run->moving[i]));
    for (int i = 0; i < world->collision_count; i++)
        body_hits_record(run->simulator, &world->collisions[i]);
}

/* A body at rest may yet be knocked loose, so it is stuck only when nothing else can move. */
static void sort_out_finished(struct group_run *run)
{
    int kept = 0;
    bool all_rest = run->next_release == INT_MAX;
    for (int i = 0; i < run->moving_count; i++)
        if (!run->has_left[run->moving[i]->body.index]) {
            all_rest = all_rest && trajectory_is_resting(run->moving[i]);
            run->moving[kept++] = run->moving[i];
        }
    run->moving_count = kept;
    if (all_rest && kept > 0)
        note_own_outcome(run, run->moving[0], OUTCOME_RESTS);
}

/* Returns the last frame that it got to. */
static int follow(struct group_run *run)
{
    int frame = 0;
    for (;; frame = run->moving_count > 0 || is_choosing(run) ? frame + 1 : run->next_release) {
        bool may_touch[MAX_GROUP];
        if (frame == run->next_release || (is_choosing(run) && chooses_a_release(run, frame)))
            release_those_due(run, frame);
        look_ahead(run, may_touch);
        if (run->result.outcome != OUTCOME_LEFT)
            return frame;
        move_bodies(run, may_touch);
        sort_out_finished(run);
        if (run->result.outcome != OUTCOME_LEFT ||
            (run->moving_count == 0 && run->next_release == INT_MAX))
            return frame;
    }
}

struct group_result simulator_run_group(struct simulator *simulator, const struct drop *drops,
                                        int count, int frame_limit, struct fall *falls,
                                        struct fall_report *reports)
{
    struct group_run run = {.simulator = simulator,
                            .drops = drops,
                            .count = count,
                            .frame_limit = frame_limit,
                            .result = {OUTCOME_LEFT, NO_DROP, NO_DROP, 0}};
    for (int i = 0; i < count; i++)
        run.largest_area = real_max(run.largest_area, simulator->solids[drops[i].body].area);
    run.next_release = INT_MAX;
    for (int i = 0; i < count; i++)
        run.next_release = int_min(run.next_release, drops[i].delay);
    simulator->engine->reset(&simulator->world, count > 1);
    const int last_frame = follow(&run);
    for (int i = 0; i < count; i++) {
        struct trajectory *trajectory = simulator_trajectory(simulator, i);
        if (drops[i].delay > last_frame)
            trajectory_start(trajectory, &simulator->world, &simulator->solids[drops[i].body],
                             &drops[i], frame_limit);
        trajectory_finish(trajectory, &falls[i], reports ? &reports[i] : NULL);
    }
    return run.result;
}
