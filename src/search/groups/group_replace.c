/* search --replace, for a drop that is in a group. */
#include <limits.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/dry_run.h"
#include "search/groups/group_climb.h"
#include "search/groups/group_search.h"

enum {
    UNIT = 1000,          /* of a drop_start */
    ENOUGH_WORK = 200000, /* frames, after which the best so far is taken */
    MOST_WORK = 3000000,
    LEAST_PIXELS_APART = 4, /* the new fall and the old, on average */
};

struct member_search {
    struct population *population;
    int drop;
    int members[MAX_GROUP], member; /* the group's drops, and this one's place among them */
    struct group_start start;
    struct group_standards standards;
    bool must_work; /* the show does now */
    int best_score, found;
};

static struct drop_start start_of(const struct drop *drop)
{
    return (struct drop_start){drop->body,
                               (int)scaled(drop->x, UNIT),
                               (int)scaled(drop->y, UNIT),
                               (int)scaled(drop->angle, UNIT),
                               (int)scaled(drop->vx, UNIT),
                               (int)scaled(drop->vy, UNIT),
                               (int)scaled(drop->spin, UNIT)};
}

/* With these candidates for the group's drops, or with the scene's own if they are NULL. */
static bool show_works(const struct member_search *search, const int *candidates)
{
    const struct show *show = search->population->show;
    int *list = NEW_ARRAY(int, show->segment_count);
    for (int i = 0; i < show->segment_count; i++)
        list[i] = i;
    for (int i = 0; candidates && i < search->start.count; i++)
        list[search->members[i]] = candidates[i];
    struct dry_run run;
    struct diag ignored = {0};
    const bool ok = dry_run_stages(search->population, list, show->segment_count,
                                   show->scene.search_count == SEARCH_FILL, &run, &ignored);
    free(list);
    return ok;
}

static bool looks_new(const struct member_search *search, const struct segment *segment)
{
    const struct scene *scene = &search->population->show->scene;
    struct fall_summary summary;
    summary_make(&summary, scene, segment);
    return !summaries_are_within(&summary, &search->population->candidates[search->drop].summary,
                                 LEAST_PIXELS_APART, scene->field.width);
}

static void take_if_it_works(struct member_search *search, int score)
{
    struct population *population = search->population;
    struct group_trial packed =
        group_try(&population->tester, &search->start, &search->standards, SEGMENTS_PACKED);
    int candidates[MAX_GROUP];
    group_trial_free(&packed);
    if (!packed.is_good)
        return;
    group_join_population(population, &search->start, search->members[0], candidates);
    if (!search->must_work || show_works(search, candidates)) {
        search->best_score = score;
        search->found = candidates[search->member];
    }
}

static void try_starts(struct member_search *search, const struct group_scorer *scorer)
{
    const struct drop_tester *tester = &search->population->tester;
    struct rng rng = rng_start(search->population->seed, (uint64_t)search->population->streams++);
    for (int work = 0; work < (search->found == NO_CANDIDATE ? MOST_WORK : ENOUGH_WORK);) {
        /* A drop whose partners are all out of reach need not hit one. */
        search->standards.must_hit = work < MOST_WORK / 2;
        group_redraw_member(&search->start, search->member, tester, &rng);
        struct group_trial trial =
            group_try(tester, &search->start, &search->standards, SEGMENTS_ROUGH);
        if (trial.is_good && looks_new(search, &trial.segments[search->member])) {
            const int score = group_score(scorer, &trial, 0, 0);
            if (score > search->best_score)
                take_if_it_works(search, score);
        }
        work += trial.work;
        group_trial_free(&trial);
    }
}

bool group_replace_member(struct population *population, int drop, int *found)
{
    const struct show *show = population->show;
    struct member_search search = {
        .population = population, .drop = drop, .best_score = INT_MIN, .found = NO_CANDIDATE};
    search.start.count = scene_group_of(&show->scene, drop, search.members);
    for (int i = 0; i < search.start.count; i++) {
        search.start.members[i] = start_of(&show->scene.drops[search.members[i]]);
        search.start.delays[i] = show->scene.drops[search.members[i]].delay;
        search.member = search.members[i] == drop ? i : search.member;
    }
    search.standards = (struct group_standards){
        .first = search.member, .end = search.member + 1, .drops = search.members};
    for (int body = 0; body < show->scene.body_count; body++)
        search.standards.bodies[body] = population->tester.standards[body];
    search.must_work = show_works(&search, NULL);

    struct group_scorer *scorer = group_scorer_new(show, show->segment_count, false);
    try_starts(&search, scorer);
    group_scorer_free(scorer);
    *found = search.found;
    if (search.found != NO_CANDIDATE)
        return true;
    diag_error(population->diag, AT_INDEX(AT_SCENE("drops"), drop),
               "no other start for \"%s\" leaves its group \"%s\" fit to show",
               show->scene.drops[drop].name, show->scene.drops[drop].group_name);
    return diag_hint(population->diag, "try another --seed, or remove the group and search again");
}
