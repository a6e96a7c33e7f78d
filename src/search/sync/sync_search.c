#include "search/sync/sync_search.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/dry_run.h"
#include "search/sync/climb.h"
#include "search/sync/supply.h"

enum {
    PACKING_ROUNDS = 3,
    USUAL_PRICE = 200, /* of a new fall; see beat_task */
    MOST_PRICE = 2000,
};

static const struct scene *scene_of(const struct timed_falls *falls)
{
    return &falls->population->show->scene;
}

static bool plan_among_all(struct timed_choice *choice, int price)
{
    timed_choice_take_all(choice);
    timed_choice_plan(choice, price);
    timed_choice_keep_played(choice, MAX_DROPS);
    return timed_falls_pack(choice->falls, choice->list, choice->count);
}

/* Packing is slow, so only the falls that some plan plays are packed. */
static bool pack_likely_falls(struct timed_choice *choice, int price)
{
    const struct population *population = choice->falls->population;
    for (int round = 0, before = 0; round < PACKING_ROUNDS && population->count > before; round++) {
        before = population->count;
        if (!plan_among_all(choice, price))
            return false;
    }
    timed_choice_take_all(choice);
    timed_choice_keep_packed(choice);
    return true;
}

/*
 * Takes out a few falls at a time, since the others may then fill their places. It ends with a set
 * of which shuffle will play every one.
 */
static void narrow(struct timed_choice *choice, int most)
{
    for (int before = -1; choice->count != before;) {
        const int excess = timed_choice_new_falls(choice) - most;
        before = choice->count;
        timed_choice_plan(choice, 0);
        timed_choice_keep_played(choice, most + int_max(0, excess / 2));
    }
}

static bool choose(struct timed_choice *choice, int most, int price)
{
    if (!pack_likely_falls(choice, price))
        return false;
    timed_choice_plan(choice, price);
    timed_choice_keep_played(choice, MAX_DROPS);
    narrow(choice, most);
    return true;
}

/* The fewer falls a show may have of those it needs, the more each must be good for. */
static bool choose_fewer(struct timed_choice *choice, int most)
{
    const int64_t needed = timed_choice_new_falls(choice), allowed = int_max(most, 1);
    const int64_t price = USUAL_PRICE * needed * needed / (allowed * allowed);
    return choose(choice, most, price < MOST_PRICE ? (int)price : MOST_PRICE);
}

/* The drops join the scene in the choice's own order, so that shuffle makes the same plan. */
static struct picks picks_of(const struct timed_choice *choice)
{
    const struct timed_falls *falls = choice->falls;
    struct candidate *candidates = falls->population->candidates;
    const int count = timed_choice_new_falls(choice) * falls->group_size;
    struct picks picks = {
        .list = NEW_ARRAY(int, count), .bodies = NEW_ARRAY(int, count), .wanted = count};
    for (int i = falls->own; i < choice->count; i++) {
        const struct timed_fall *fall = &falls->items[choice->list[i]];
        const int place = scene_of(falls)->drop_count + picks.count;
        /* The members keep the order in which they were simulated. */
        int first = fall->members[0].candidate;
        for (int member = 1; member < fall->count; member++)
            first = int_min(first, fall->members[member].candidate);
        for (int candidate = first; candidate < first + fall->count; candidate++) {
            candidates[candidate].segment.group = fall->count > 1 ? place + 1 : NO_GROUP;
            picks.bodies[picks.count] = candidates[candidate].start.body;
            picks.list[picks.count++] = candidate;
        }
    }
    return picks;
}

/* The free bytes, below 0 for an excess. Any other fault is left to the stages. */
static int spare_bytes(const struct timed_choice *choice)
{
    struct picks picks = picks_of(choice);
    struct dry_run run;
    struct diag ignored = {0};
    const bool links =
        dry_run_picks(choice->falls->population, picks.list, picks.count, true, &run, &ignored);
    picks_free(&picks);
    return links ? run.usage.rom_bytes - run.usage.used_bytes : -run.usage.excess_bytes;
}

/* How many new falls there would be with `spare` bytes used up, or saved. */
static int falls_for(const struct timed_choice *choice, int spare)
{
    int bytes = 0;
    for (int i = choice->falls->own; i < choice->count; i++)
        bytes += timed_fall_bytes(choice->falls, choice->list[i]);
    const int count = timed_choice_new_falls(choice);
    return count + (int)floor_div((int64_t)spare * count, int_max(bytes, 1));
}

/* How many new falls make up that many drops with the scene's own. */
static int falls_within(const struct timed_falls *falls, int drops)
{
    return (drops - scene_of(falls)->drop_count) / falls->group_size;
}

static bool pad(struct timed_choice *choice, int count)
{
    timed_choice_pad(choice, int_min(count, falls_within(choice->falls, MAX_DROPS)));
    return timed_falls_pack(choice->falls, choice->list, choice->count);
}

/* The cued falls or one new one always stay, so that romlink can say what else is too large. */
static bool fit_cartridge(struct timed_choice *choice, bool *was_cut)
{
    const struct scene *scene = scene_of(choice->falls);
    const bool fills = scene->search_count == SEARCH_FILL && timed_falls_have_grid(choice->falls) &&
                       !scene->show_frames;
    int spare = spare_bytes(choice);
    if (fills && spare > 0) {
        if (!pad(choice, falls_for(choice, spare)))
            return false;
        spare = spare_bytes(choice);
        for (; spare < 0 && timed_choice_new_falls(choice) > 1; spare = spare_bytes(choice))
            choice->count = choice->falls->own + int_max(1, falls_for(choice, spare));
    }
    *was_cut = spare < 0;
    if (*was_cut && !choose_fewer(choice, int_max(1, falls_for(choice, spare / 2))))
        return false;
    for (int before = -1; (spare = spare_bytes(choice)) < 0 && timed_choice_new_falls(choice) > 1 &&
                          choice->count != before;) {
        before = choice->count;
        narrow(choice, int_max(1, falls_for(choice, spare / 2 - 1)));
    }
    *was_cut = *was_cut && spare >= 0;
    return true;
}

static void warn_of_budget(const struct timed_choice *choice, const char *key, const char *limit)
{
    const struct beats *beats = &choice->falls->map.beats;
    bool *struck = timed_choice_struck(choice);
    int count = 0;
    for (int i = 0; i < beats->count; i++)
        count += struck[i];
    free(struck);
    const int drops = scene_of(choice->falls)->drop_count +
                      timed_choice_new_falls(choice) * choice->falls->group_size;
    diag_warn(choice->falls->population->diag, AT_SCENE(key),
              "%s only %d fall%s, %s strikes %d%% of the beats (%d of %d)", limit, drops,
              drops == 1 ? "" : "s", count < beats->count ? "and the show" : "but the show still",
              count * 100 / int_max(beats->count, 1), count, beats->count);
}

static bool choose_within_budgets(struct timed_choice *choice)
{
    const struct timed_falls *falls = choice->falls;
    const struct scene *scene = scene_of(falls);
    if (scene->sync.source == SYNC_CHANNEL &&
        !(plan_among_all(choice, USUAL_PRICE) && supply_for_unstruck(choice)))
        return false;
    const bool has_count = scene->search_count > 0;
    const int most = falls_within(falls, has_count ? scene->search_count : MAX_DROPS);
    if (!choose(choice, timed_falls_have_grid(falls) ? most : falls_within(falls, MAX_DROPS),
                USUAL_PRICE))
        return false;
    const bool is_over_count = timed_choice_new_falls(choice) > most;
    if (is_over_count && !choose_fewer(choice, most))
        return false;
    if (!pad(choice, has_count && timed_falls_have_grid(falls) ? most : choice->count == 0))
        return false;
    bool is_over_bytes;
    if (!fit_cartridge(choice, &is_over_bytes))
        return false;
    if (is_over_bytes)
        warn_of_budget(choice, scene->max_bytes ? "max_bytes" : "rom", "there is room for");
    else if (is_over_count)
        warn_of_budget(choice, "search", "\"count\" allows");
    return true;
}

/* The smallest that the scene allows, since each body makes it much harder to keep time. */
int sync_group_size(const struct scene *scene)
{
    const int size = scene->search_group[1] > 1 ? int_max(scene->search_group[0], 2) : 1;
    const bool fits = scene->search_count <= 0 || scene->search_count - scene->drop_count >= size;
    return scene->sync.source != SYNC_NONE && size <= MOST_TIMED_MEMBERS && fits ? size : 0;
}

static const struct cue *first_cue_for(const struct scene *scene, int drop)
{
    for (const struct cue *cue = scene->cues; cue < scene->cues + scene->cue_count; cue++)
        if (cue->drop == drop)
            return cue;
    return NULL;
}

static bool supply_for_cues(struct timed_falls *falls)
{
    const struct scene *scene = scene_of(falls);
    bool ok = true;
    for (const struct cue *cue = scene->cues; cue < scene->cues + scene->cue_count; cue++)
        if (falls->group_size == 1 && cue->drop >= scene->drop_count &&
            cue == first_cue_for(scene, cue->drop))
            ok = ok && supply_for_cue(falls, EVERY_BODY, cue);
    return ok;
}

bool sync_search(struct population *population, struct picks *picks)
{
    const struct scene *scene = &population->show->scene;
    const int drops = int_max(scene->search_count, scene->drop_count);
    struct timed_falls falls;
    struct timed_choice choice = {.falls = &falls};
    timed_falls_open(&falls, population, drops, NO_CANDIDATE);
    falls.group_size = sync_group_size(scene);
    bool ok = supply_everywhere(&falls, EVERY_BODY, int_max(falls_within(&falls, drops), 1));
    ok = ok && supply_for_cues(&falls);
    if (ok && falls.count > falls.own && (ok = choose_within_budgets(&choice)))
        *picks = picks_of(&choice);
    timed_choice_free(&choice);
    timed_falls_close(&falls);
    return ok;
}

bool sync_choose_replacements(struct population *population, const struct pick_request *request,
                              int *picks)
{
    struct timed_falls falls;
    struct timed_choice choice = {.falls = &falls};
    timed_falls_open(&falls, population, population->show->segment_count, request->replaced);
    const struct cue *cue = first_cue_for(scene_of(&falls), request->replaced);
    const bool ok = supply_everywhere(&falls, request->bodies[0], request->count) &&
                    (!cue || supply_for_cue(&falls, request->bodies[0], cue)) &&
                    choose(&choice, 1, USUAL_PRICE) && pad(&choice, request->count);
    for (int i = 0, at = falls.own; i < request->count; i++, at++)
        picks[i] = ok && at < choice.count ? falls.items[choice.list[at]].members[0].candidate
                                           : NO_CANDIDATE;
    timed_choice_free(&choice);
    timed_falls_close(&falls);
    return ok && (picks[0] != NO_CANDIDATE || choose_falls(population, request, picks));
}
