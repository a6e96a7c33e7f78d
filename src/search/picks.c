#include "search/picks.h"

#include <stdlib.h>

#include "lib/base/memory.h"

static void share_out(const struct scene *scene, int *bodies, int count)
{
    int shares[MAX_BODIES] = {0};
    for (int i = 0; i < scene->drop_count; i++)
        shares[scene->drops[i].body]++;
    for (int i = 0; i < count; i++) {
        int poorest = 0;
        for (int body = 1; body < scene->body_count; body++)
            if (shares[body] < shares[poorest])
                poorest = body;
        shares[poorest]++;
        bodies[i] = poorest;
    }
}

bool picks_choose(struct picks *picks, struct hunt *hunt, int wanted, enum purpose purpose)
{
    picks_free(picks);
    *picks = (struct picks){NEW_ARRAY(int, wanted), NEW_ARRAY(int, wanted), 0, wanted};
    share_out(&hunt->show->scene, picks->bodies, wanted);
    if (!choose_falls(hunt, &(struct wish){wanted, picks->bodies, purpose, NOBODY}, picks->list))
        return false;
    while (picks->count < wanted && picks->list[picks->count] != NOBODY)
        picks->count++;
    return true;
}

void picks_free(struct picks *picks)
{
    free(picks->list);
    free(picks->bodies);
    *picks = (struct picks){0};
}

bool picks_refuse(const struct picks *picks, const struct hunt *hunt)
{
    const int body = picks->bodies[picks->count];
    int found = 0, wanted = 0;
    for (int i = 0; i < picks->wanted; i++) {
        wanted += picks->bodies[i] == body;
        found += picks->bodies[i] == body && picks->list[i] != NOBODY;
    }
    return hunt_refuse(hunt, body, found, wanted);
}
