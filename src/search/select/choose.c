#include "search/select/choose.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/select/descend.h"
#include "search/select/greedy.h"
#include "search/select/polish.h"
#include "search/select/shrink.h"

/* These set the time that a search takes. Frames are simulated ones. */
enum {
    GATHER_FRAMES = 450000,
    SHORTLIST = 12,
    MOST_POLISH_FRAMES = 60000, /* for one pick: more would gain next to nothing */
    SHRINKING_PASSES = 10,      /* at most, after a show's own, while its picks are too large */
    MOST_DESCENTS = 32,         /* in each of those: one for every other pick */
};

static const struct search_effort {
    struct {
        int frames, most_frames; /* for each pick and for all, on top of GATHER_FRAMES */
        int least_choice;        /* candidates for each pick, however long they take to find */
        int retries, growth; /* each with `growth` times the candidates, while picks are missing */
    } gather;
    int shortlist_percent; /* of the picks, on top of SHORTLIST */
    struct {
        int frames, shared_frames; /* for each pick, and on top for all */
        int most_frames;           /* for all: only small falls are so many, and those gain less */
        int passes;                /* at least; each is followed by picking anew */
        int pass_frames;           /* for a pick: where it has more, there are more passes */
    } polish;
} efforts[] = {
    [FOR_A_SHOW] = {{4000, INT_MAX, 3, 2, 3}, 250, {10000, 0, 9000000, 3, 20000}},
    [FOR_A_FILL] = {{30000, 1600000, 2, 1, 1}, 120, {5000, 3000000, 5200000, 12, 1500}},
    [FOR_A_SAMPLE] = {{4000, INT_MAX, 3, 0, 1}, 250, {0, 0, 0, 0, 1500}},
    [FOR_A_REFILL] = {{30000, 1600000, 2, 1, 1}, 120, {1000, 0, 1000000, 2, 1500}},
};

static bool pack_shortlist(struct population *population, struct selection *selection)
{
    const int most = SHORTLIST + efforts[selection->request->purpose].shortlist_percent *
                                     selection->request->count / 100;
    int *list = NEW_ARRAY(int, most);
    const bool ok = population_pack(population, list, greedy_shortlist(selection, list, most));
    free(list);
    return ok;
}

static bool pack_all(struct population *population)
{
    const int first = population->show->segment_count, count = population->count - first;
    int *list = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++)
        list[i] = first + i;
    const bool ok = population_pack(population, list, count);
    free(list);
    return ok;
}

int count_picked(const int *picks, int count)
{
    int picked = 0;
    while (picked < count && picks[picked] != NO_CANDIDATE)
        picked++;
    return picked;
}

/*
 * The last resort. A show must have its falls, however alike; a fill can leave room free. A sample
 * is thrown away, so it gets no warning.
 */
static void allow_likeness(struct selection *selection)
{
    const enum pick_purpose purpose = selection->request->purpose;
    const int usual = selection->least_distance, wanted = selection->request->count;
    while (count_picked(selection->picks, wanted) < wanted &&
           selection->least_distance > (purpose == FOR_A_SHOW ? 0 : 1)) {
        selection->least_distance = selection->least_distance * 2 / 3;
        greedy_pick(selection);
    }
    if (purpose == FOR_A_SAMPLE || selection->least_distance == usual ||
        count_picked(selection->picks, wanted) < wanted)
        return;
    if (selection->least_distance > 1)
        diag_warn(selection->population->diag, AT_SCENE("pegs"),
                  "the map has few ways through, so falls may look alike: they stay %d pixels "
                  "apart on average, not %d",
                  selection->least_distance, usual);
    else
        diag_warn(selection->population->diag, AT_SCENE("pegs"),
                  "the map has few ways through, so some falls look the same");
}

static bool select_first(struct population *population, struct selection *selection)
{
    const struct pick_request *request = selection->request;
    const struct search_effort *effort = &efforts[request->purpose];
    int needs[MAX_BODIES] = {0};
    for (int i = 0; i < request->count; i++)
        needs[request->bodies[i]] += effort->gather.least_choice;
    const int64_t frames =
        GATHER_FRAMES + int_min(effort->gather.frames * request->count, effort->gather.most_frames);
    if (!population_gather(population, needs, frames) || !pack_shortlist(population, selection))
        return false;
    greedy_pick(selection);

    /* On a map with few ways through, most candidates look like one another. */
    for (int retry = 0; retry < effort->gather.retries; retry++) {
        if (count_picked(selection->picks, request->count) == request->count)
            break;
        /* Where usable falls are rare, more of them would take too long. */
        const int growth = population->frames_tried < 2 * frames ? effort->gather.growth : 1;
        for (int body = 0; body < MAX_BODIES; body++)
            needs[body] *= growth;
        if (!population_gather(population, needs, 0) || !pack_all(population))
            return false;
        greedy_pick(selection);
    }
    allow_likeness(selection);
    return true;
}

/* The picks take turns, so that each body gets its share of new falls. */
static bool find_smaller(struct population *population, const struct selection *selection,
                         int frames, int pass)
{
    const struct pick_request *request = selection->request;
    const int count = int_min((request->count + 1) / 2, MOST_DESCENTS);
    int bodies[MOST_DESCENTS];
    for (int i = 0; i < count; i++)
        bodies[i] = request->bodies[(pass * count + i) % request->count];
    return shrink_picks(population, selection, frames) &&
           descend_for_bodies(population, bodies, count);
}

bool choose_falls(struct population *population, const struct pick_request *request, int *picks)
{
    const struct search_effort *effort = &efforts[request->purpose];
    const int in_all =
        int_min(effort->polish.shared_frames + effort->polish.frames * request->count,
                effort->polish.most_frames);
    const int frames = int_min(in_all / request->count, MOST_POLISH_FRAMES);
    const int passes = int_max(effort->polish.passes, frames / effort->polish.pass_frames);
    struct selection selection;
    selection_open(&selection, population, request);
    bool ok = select_first(population, &selection);
    memcpy(picks, selection.picks, request->count * sizeof *picks);
    const bool is_show = request->purpose == FOR_A_SHOW;
    for (int pass = 0; ok && pass < passes + is_show * SHRINKING_PASSES; pass++) {
        if (pass >= passes && !selection_is_too_large(&selection))
            break;
        ok = pass >= passes ? find_smaller(population, &selection, frames / passes, pass)
             : is_show      ? polish_picks(population, &selection, frames / passes)
                            : shrink_picks(population, &selection, frames / passes);
        greedy_pick(&selection);
        /* Picking anew is greedy, so where falls are scarce it can end up with fewer. */
        if (count_picked(selection.picks, request->count) >= count_picked(picks, request->count))
            memcpy(picks, selection.picks, request->count * sizeof *picks);
    }
    selection_close(&selection);
    return ok;
}
