#include "search/groups/group_trial.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/fall_exit.h"
#include "lib/sync/body_hit_count.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"
#include "sepmatrix/group_lanes.h"

void group_start_to_drops(const struct group_start *start, struct drop *drops)
{
    for (int i = 0; i < start->count; i++) {
        drops[i] = start_to_drop(&start->members[i]);
        drops[i].group = start->count > 1 ? NO_GROUP + 1 : NO_GROUP;
        drops[i].delay = start->delays[i];
    }
}

/* Where every member is judged, one that stalls or takes too long ends the run at once. */
static bool simulate(const struct drop_tester *tester, const struct group_start *start,
                     const struct group_standards *standards, struct fall *falls,
                     struct fall_report *reports)
{
    const struct standards *watched =
        standards && standards->first == 0 && standards->end >= start->count ? standards->bodies
                                                                             : NULL;
    struct drop drops[MAX_GROUP];
    int limit = watched ? 0 : MAX_FALL_FRAMES;
    group_start_to_drops(start, drops);
    for (int i = 0; watched && i < start->count; i++) {
        const struct standards *its = &watched[drops[i].body];
        limit = int_max(limit, its->most_frames + its->time_unit / 2);
    }
    simulator_watch(tester->simulator, watched ? judge_is_moving : NULL, (void *)watched);
    const struct group_result result =
        simulator_run_group(tester->simulator, drops, start->count, limit, falls, reports);
    simulator_watch(tester->simulator, judge_is_moving, (void *)tester->standards);
    return result.outcome == OUTCOME_LEFT;
}

static bool hits_a_body(const struct hit *hits, int count)
{
    for (int i = 0; i < count; i++)
        if (hits[i].on_body)
            return true;
    return false;
}

static bool is_judged(const struct group_standards *standards, int member)
{
    return standards && member >= standards->first && member < standards->end;
}

static bool must_hit(const struct group_standards *standards, int member, int count)
{
    return is_judged(standards, member) && standards->must_hit && count > 1;
}

static bool take_their_exits(const struct scene *scene, const struct group_standards *standards,
                             const struct fall *falls, int count)
{
    for (int i = 0; standards && standards->drops && i < count; i++)
        if (!fall_takes_exit(&falls[i], &scene->drops[standards->drops[i]], &scene->field))
            return false;
    return true;
}

static bool make_segment(const struct show *show, const struct standards *standards,
                         const struct fall *fall, const struct fall_report *report,
                         enum group_finish finish, struct segment *segment)
{
    const struct sprite *sprite = &show->sprites[fall->body];
    if (standards &&
        judge_fall(standards, sprite, OUTCOME_LEFT, fall, report, segment) != VERDICT_GOOD)
        return false;
    if (standards && finish == SEGMENTS_ROUGH)
        return true;
    segment_free(segment);
    return (finish == SEGMENTS_PACKED ? quantize_fall : quantize_roughly)(&show->scene, sprite,
                                                                          fall, segment);
}

static bool make_segments(const struct show *show, const struct group_standards *standards,
                          const struct fall *falls, const struct fall_report *reports,
                          enum group_finish finish, struct group_trial *trial)
{
    for (int i = 0; i < trial->count; i++)
        if (must_hit(standards, i, trial->count) && !hits_a_body(falls[i].hits, falls[i].hit_count))
            return false;
    for (int i = 0; i < trial->count; i++) {
        struct segment *segment = &trial->segments[i];
        const struct standards *its =
            is_judged(standards, i) ? &standards->bodies[falls[i].body] : NULL;
        if (!make_segment(show, its, &falls[i], &reports[i], finish, segment) ||
            (must_hit(standards, i, trial->count) &&
             !hits_a_body(segment->hits, segment->hit_count)))
            return false;
        segment->drop = i;
    }
    return true;
}

/* The crowd is at its largest when some member has just come in. */
static bool fits_the_screen(const struct scene *scene, const struct group_trial *trial)
{
    for (int i = 0; i < trial->count; i++) {
        int crowd = 0;
        for (const struct segment *other = trial->segments; other < trial->segments + trial->count;
             other++) {
            const int age = segment_group_frame(&trial->segments[i]) - segment_group_frame(other);
            crowd += age >= 0 && age < other->length;
        }
        if (crowd > scene->max_on_screen)
            return false;
    }
    return true;
}

static void add_up(const struct show *show, enum group_finish finish, struct group_trial *trial)
{
    for (int i = 0; i < trial->count; i++) {
        const struct segment *segment = &trial->segments[i];
        trial->frames += segment->length;
        trial->hits += segment->hit_count;
        if (finish == SEGMENTS_PACKED)
            trial->bytes += int_max(1, cartridge_segment_cost(show, segment));
    }
    trial->body_hits = body_hit_count(&show->scene, trial->segments, trial->count);
}

struct group_trial group_try(const struct drop_tester *tester, const struct group_start *start,
                             const struct group_standards *standards, enum group_finish finish)
{
    const struct show *show = tester->show;
    struct fall falls[MAX_GROUP];
    struct fall_report reports[MAX_GROUP];
    struct lane_clash clash;
    struct group_trial trial = {.segments = NEW_ARRAY(struct segment, start->count),
                                .count = start->count};
    trial.is_good =
        simulate(tester, start, standards, falls, reports) &&
        take_their_exits(&show->scene, standards, falls, start->count) &&
        make_segments(show, standards, falls, reports, finish, &trial) &&
        group_give_lanes(&show->scene, show->sprites, trial.segments, trial.count, &clash) &&
        (!standards || fits_the_screen(&show->scene, &trial));
    if (trial.is_good)
        add_up(show, finish, &trial);
    for (int i = 0; i < start->count; i++) {
        /* A drop that fails at once must count for something, or trying would never end. */
        trial.work += int_max(falls[i].length, tester->standards->time_unit);
        fall_free(&falls[i]);
    }
    return trial;
}

void group_trial_free(struct group_trial *trial)
{
    for (int i = 0; trial->segments && i < trial->count; i++)
        segment_free(&trial->segments[i]);
    free(trial->segments);
    trial->segments = NULL;
}

int group_join_population(struct population *population, const struct group_start *start,
                          int first_drop, int *list)
{
    const struct show *show = population->show;
    struct group_trial trial = group_try(&population->tester, start, NULL, SEGMENTS_PACKED);
    for (int i = 0; i < trial.count; i++) {
        struct candidate candidate = {.start = start->members[i], .segment = trial.segments[i]};
        candidate.segment.group = trial.count > 1 ? first_drop + 1 : NO_GROUP;
        candidate.bytes = int_max(1, cartridge_segment_cost(show, &candidate.segment));
        summary_make(&candidate.summary, &show->scene, &candidate.segment);
        list[i] = population_add(population, &candidate);
    }
    free(trial.segments);
    return trial.bytes;
}
