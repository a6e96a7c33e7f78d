#include "search/search.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "lib/json/value.h"
#include "quantize/quantize.h"
#include "rotframes/rotframes.h"
#include "search/cued.h"
#include "search/dry_run.h"
#include "search/fill_cartridge.h"
#include "search/groups/group_search.h"
#include "search/sync/sync_search.h"

enum { USUAL_DROPS = 12 }; /* for a song whose beats no fall can keep */
enum { ALTERNATIVES = 8 }; /* for a drop whose replacement must meet cues or fit the cartridge */

/* The scene's own drops as segments, and the candidates for more. */
struct search_state {
    json_t *doc; /* a shallow copy, for the sections that are made on the way */
    struct show show;
    struct population population;
};

static json_t *drops_of(const json_t *doc)
{
    return json_object_get(json_object_get(doc, "scene"), "drops");
}

static bool search_open(struct search_state *search, json_t *doc, int jobs, struct diag *diag)
{
    *search = (struct search_state){.doc = json_copy(doc)};
    const bool has_drops = json_array_size(drops_of(doc)) > 0;
    const bool ok = has_drops ? simulate_add_falls(search->doc, jobs, diag) &&
                                    quantize_add_segments(search->doc, diag)
                              : rotframes_refresh_sprites(search->doc, diag);
    return ok &&
           show_open(&search->show, search->doc, has_drops ? SECTION_SEGMENTS : SECTION_SPRITES, 0,
                     diag) &&
           population_open(&search->population, &search->show, jobs, diag);
}

static void search_close(struct search_state *search)
{
    population_close(&search->population);
    show_close(&search->show);
    json_decref(search->doc);
}

static json_t *candidate_to_json(const struct population *population, int candidate,
                                 const char *name, const char *group)
{
    struct drop drop = start_to_drop(&population->candidates[candidate].start);
    drop.name = name;
    drop.group_name = group;
    drop.delay = population->candidates[candidate].segment.delay;
    return drop_to_json(&population->show->scene, &drop);
}

/* Takes "STEM-N" for the least N from `number` on that is free. `taken` owns the result. */
static const char *take_name(json_t *taken, const char *stem, int number)
{
    json_t *name = json_sprintf("%s-%d", stem, number);
    while (json_object_get(taken, json_string_value(name))) {
        json_decref(name);
        name = json_sprintf("%s-%d", stem, ++number);
    }
    json_object_set_new(taken, json_string_value(name), name);
    return json_string_value(name);
}

static json_t *names_in_use(const struct scene *scene)
{
    json_t *taken = json_object();
    for (const struct drop *drop = scene->drops; drop < scene->drops + scene->drop_count; drop++) {
        if (drop->name)
            json_object_set_new(taken, drop->name, json_true());
        if (drop->group_name)
            json_object_set_new(taken, drop->group_name, json_true());
    }
    return taken;
}

/* Each is named for its body and its place in the list, and a group for its first drop's place. */
static json_t *extended_drops(const struct population *population, const struct picks *picks,
                              json_t *own)
{
    const struct scene *scene = &population->show->scene;
    json_t *drops = own ? json_copy(own) : json_array(), *taken = names_in_use(scene);
    const char *group_name = NULL;
    for (int i = 0, place = scene->drop_count; i < picks->count; i++, place++) {
        const int group = population->candidates[picks->list[i]].segment.group;
        if (group == NO_GROUP || group == place + 1)
            group_name = group == NO_GROUP ? NULL : take_name(taken, "group", place);
        const char *name = take_name(taken, scene->bodies[picks->bodies[i]].name, place);
        json_array_append_new(drops,
                              candidate_to_json(population, picks->list[i], name, group_name));
    }
    json_decref(taken);
    return drops;
}

static bool top_up(struct population *population, struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    const bool fills = scene->search_count == SEARCH_FILL;
    const int wanted = fills ? 1
                       : scene->search_count == SEARCH_AS_NEEDED
                           ? int_max(USUAL_DROPS - scene->drop_count, 1)
                           : scene->search_count - scene->drop_count;
    if (wanted <= 0)
        return true;
    cued_require_hits(population, scene->drop_count, MAX_DROPS);
    if (!population_prepare(population, EVERY_BODY, wanted))
        return false;
    if (sync_group_size(scene) && !sync_search(population, picks))
        return false;
    if (picks->list) {
        if (sync_group_size(scene) == 1)
            cued_arrange(population, picks);
        return true;
    }
    if (scene->search_group[1] > 1)
        return group_search(population, wanted, picks);
    if (fills)
        return fill_cartridge(population, picks);
    if (!picks_choose(picks, population, wanted, FOR_A_SHOW))
        return false;
    if (picks->count < wanted)
        return picks_refuse(picks, population);
    cued_arrange(population, picks);
    return true;
}

bool search_add_drops(json_t *doc, int jobs, struct diag *diag)
{
    struct search_state search;
    struct picks picks = {0};
    const bool ok = search_open(&search, doc, jobs, diag) && top_up(&search.population, &picks) &&
                    cued_check_places(&search.population, &picks);
    json_t *drops =
        ok && picks.count ? extended_drops(&search.population, &picks, drops_of(doc)) : NULL;
    picks_free(&picks);
    search_close(&search);
    if (drops)
        doc_set_drops(doc, drops);
    return ok;
}

/* Whether the show still works with `candidate` in the place of the drop. */
static bool can_replace(const struct population *population, int drop, int candidate,
                        struct diag *diag)
{
    const int count = population->show->segment_count;
    int *list = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++)
        list[i] = i == drop ? candidate : i;
    struct dry_run run;
    const bool ok = dry_run_stages(population, list, count,
                                   population->show->scene.search_count == SEARCH_FILL, &run, diag);
    free(list);
    return ok;
}

static bool find_replacement(struct population *population, int drop, int *found)
{
    const struct scene *scene = &population->show->scene;
    const bool is_full = scene->search_count == SEARCH_FILL;
    cued_require_hits(population, drop, drop + 1);
    if (!population_prepare(population, scene->drops[drop].body, 1))
        return false;
    if (scene->drops[drop].group != NO_GROUP)
        return group_replace_member(population, drop, found);
    population->tester.standards[scene->drops[drop].body].replaced = &scene->drops[drop];

    /* What works now must work afterwards. */
    struct diag why = *population->diag;
    const bool is_bound =
        (is_full || scene->cue_count) && can_replace(population, drop, drop, &why);
    int bodies[ALTERNATIVES], picks[ALTERNATIVES] = {0};
    for (int i = 0; i < ALTERNATIVES; i++)
        bodies[i] = scene->drops[drop].body;
    const struct pick_request request = {is_bound ? ALTERNATIVES : 1, bodies,
                                         is_full ? FOR_A_FILL : FOR_A_SHOW, drop};
    if (!(scene->sync.source != SYNC_NONE ? sync_choose_replacements
                                          : choose_falls)(population, &request, picks))
        return false;
    if (picks[0] == NO_CANDIDATE)
        return population_refuse(population, bodies[0], 0, 1);
    for (int i = 0; i < request.count && picks[i] != NO_CANDIDATE; i++) {
        *found = picks[i];
        if (!is_bound || can_replace(population, drop, *found, &why))
            return true;
    }
    diag_error(population->diag, AT_INDEX(AT_SCENE("drops"), drop),
               "every fall found for \"%s\" would break the show: %.800s", scene->drops[drop].name,
               why.message);
    return diag_hint(population->diag, "try another --seed, or make room first");
}

/* Returns its place in the list, or -1 after an error. */
static int find_drop(const json_t *drops, const char *name, struct diag *diag)
{
    const char **names = NEW_ARRAY(const char *, json_array_size(drops) + 1);
    int found = -1, named = 0;
    for (int i = 0; i < (int)json_array_size(drops); i++) {
        const char *its = json_string_value(json_object_get(json_array_get(drops, i), "name"));
        if (its)
            names[named++] = its;
        if (its && strcmp(its, name) == 0)
            found = i;
    }
    if (found < 0) {
        const char *nearest = nearest_word(name, names);
        diag_error(diag, AT_SCENE("drops"), "no drop is named \"%s\"", name);
        if (nearest)
            diag_hint(diag, "did you mean \"%s\"?", nearest);
        else
            diag_hint(diag, "give --replace the scene that search wrote, and a name from it");
    }
    free(names);
    return found;
}

bool search_replace_drop(json_t *doc, const char *name, int jobs, struct diag *diag)
{
    json_t *own = drops_of(doc);
    const int drop = find_drop(own, name, diag);
    if (drop < 0)
        return false;

    struct search_state search;
    int found = NO_CANDIDATE;
    json_t *drops = NULL;
    if (search_open(&search, doc, jobs, diag) &&
        find_replacement(&search.population, drop, &found)) {
        json_t *fresh = candidate_to_json(&search.population, found, name, NULL);
        json_object_update_missing(fresh, json_array_get(own, (size_t)drop));
        drops = json_copy(own);
        json_array_set_new(drops, (size_t)drop, fresh);
    }
    search_close(&search);
    if (drops)
        doc_set_drops(doc, drops);
    return drops != NULL;
}
