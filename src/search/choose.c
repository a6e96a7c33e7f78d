#include "search/choose.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "search/audition.h"
#include "search/polish.h"

/* The effort, which sets the time that a search takes. Frames are simulated ones. */
enum {
    GATHER_FRAMES = 450000,
    GATHER_FRAMES_A_PICK = 4000,
    SHORTLIST = 12,
    SHORTLIST_PERCENT = 250,      /* of the picks, on top */
    FILL_POLISH_FRAMES = 2000000, /* shared among the picks, on top of their own */
    POLISH_FRAMES_A_PICK = 10000,
    MOST_POLISH_FRAMES = 60000, /* for one pick: more would gain next to nothing */
    POLISH_PASSES = 3,
    LEAST_CHOICE = 3, /* candidates for each pick, however long they take to find */
    MOST_ATTEMPTS = 3,
};

static bool pack_shortlist(struct hunt *hunt, struct troupe *troupe)
{
    const int most = SHORTLIST + SHORTLIST_PERCENT * troupe->wish->count / 100;
    int *list = NEW_ARRAY(int, most);
    const bool ok = hunt_pack(hunt, list, audition_shortlist(troupe, list, most));
    free(list);
    return ok;
}

static bool pack_all(struct hunt *hunt)
{
    const int first = hunt->show->segment_count, count = hunt->count - first;
    int *list = NEW_ARRAY(int, count);
    for (int i = 0; i < count; i++)
        list[i] = first + i;
    const bool ok = hunt_pack(hunt, list, count);
    free(list);
    return ok;
}

static int count_picked(const int *picks, int count)
{
    int picked = 0;
    while (picked < count && picks[picked] != NOBODY)
        picked++;
    return picked;
}

static bool cast_troupe(struct hunt *hunt, struct troupe *troupe)
{
    const struct wish *wish = troupe->wish;
    int needs[MAX_BODIES] = {0};
    for (int i = 0; i < wish->count; i++)
        needs[wish->bodies[i]] += LEAST_CHOICE;
    if (!hunt_gather(hunt, needs, GATHER_FRAMES + (int64_t)GATHER_FRAMES_A_PICK * wish->count) ||
        !pack_shortlist(hunt, troupe))
        return false;
    audition_pick(troupe);

    /* On a map with few ways through, most candidates look like one another. */
    for (int attempt = 1; attempt < MOST_ATTEMPTS; attempt++) {
        if (count_picked(troupe->picks, wish->count) == wish->count)
            break;
        for (int body = 0; body < MAX_BODIES; body++)
            needs[body] *= 3;
        if (!hunt_gather(hunt, needs, 0) || !pack_all(hunt))
            return false;
        audition_pick(troupe);
    }
    return true;
}

bool choose_falls(struct hunt *hunt, const struct wish *wish, int *picks)
{
    const int shared = wish->purpose == FOR_A_SHOW ? 0 : FILL_POLISH_FRAMES;
    const int frames =
        int_min(shared / wish->count + POLISH_FRAMES_A_PICK, MOST_POLISH_FRAMES) / POLISH_PASSES;
    const int passes = wish->purpose == FOR_A_SAMPLE ? 0 : POLISH_PASSES;
    struct troupe troupe;
    troupe_open(&troupe, hunt, wish);
    bool ok = cast_troupe(hunt, &troupe);
    memcpy(picks, troupe.picks, wish->count * sizeof *picks);
    for (int pass = 0; ok && pass < passes; pass++) {
        ok = polish_picks(hunt, &troupe, frames);
        audition_pick(&troupe);
        /* Picking anew is greedy, so where falls are scarce it can end up with fewer. */
        if (count_picked(troupe.picks, wish->count) >= count_picked(picks, wish->count))
            memcpy(picks, troupe.picks, wish->count * sizeof *picks);
    }
    troupe_close(&troupe);
    return ok;
}
