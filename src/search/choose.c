#include "search/choose.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/numbers.h"
#include "search/troupe.h"

enum {
    /* The effort, which sets the time that a search takes. */
    BASE_FRAMES = 500000, /* to simulate */
    FRAMES_A_PICK = 5000,
    BASE_SHORTLIST = 48, /* candidates to pack */
    SHORTLIST_A_PICK = 4,
    LEAST_CHOICE = 3, /* candidates for each pick, however long they take to find */
    MOST_ATTEMPTS = 3,
};

/* Packs those that look best by their guessed size. */
static bool pack_shortlist(struct hunt *hunt, const struct wish *wish)
{
    const int most = BASE_SHORTLIST + SHORTLIST_A_PICK * wish->count;
    int *list = NEW_ARRAY(int, most);
    const int count = troupe_shortlist(hunt, wish, list, most);
    const bool ok = hunt_pack(hunt, list, count);
    free(list);
    return ok;
}

static bool is_complete(const struct wish *wish, const int *picks)
{
    for (int i = 0; i < wish->count; i++)
        if (picks[i] == NOBODY)
            return false;
    return true;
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

bool choose_falls(struct hunt *hunt, const struct wish *wish, int *picks)
{
    int needs[MAX_BODIES] = {0};
    for (int i = 0; i < wish->count; i++)
        needs[wish->bodies[i]] += LEAST_CHOICE;
    if (!hunt_gather(hunt, needs, BASE_FRAMES + (int64_t)FRAMES_A_PICK * wish->count) ||
        !pack_shortlist(hunt, wish))
        return false;
    troupe_pick(hunt, wish, picks);

    /* On a map with few ways through, most candidates look like one another. */
    for (int attempt = 1; attempt < MOST_ATTEMPTS && !is_complete(wish, picks); attempt++) {
        for (int body = 0; body < MAX_BODIES; body++)
            needs[body] *= 2;
        if (!hunt_gather(hunt, needs, 0) || !pack_all(hunt))
            return false;
        troupe_pick(hunt, wish, picks);
    }
    return true;
}
