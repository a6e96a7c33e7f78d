#include "search/select/picks.h"

#include <stdlib.h>

#include "lib/base/memory.h"

void picks_share_out(const struct population *population, int *bodies, int count)
{
    const struct scene *scene = &population->show->scene;
    int shares[MAX_BODIES] = {0};
    for (int i = 0; i < scene->drop_count; i++)
        shares[scene->drops[i].body]++;
    for (int i = 0; i < count; i++) {
        int poorest = 0;
        for (int body = 1; body < scene->body_count; body++)
            if (!population->surveys[body].is_blocked &&
                (population->surveys[poorest].is_blocked || shares[body] < shares[poorest]))
                poorest = body;
        shares[poorest]++;
        bodies[i] = poorest;
    }
}

bool picks_choose(struct picks *picks, struct population *population, int wanted,
                  enum pick_purpose purpose)
{
    picks_free(picks);
    *picks = (struct picks){NEW_ARRAY(int, wanted), NEW_ARRAY(int, wanted), 0, wanted};
    picks_share_out(population, picks->bodies, wanted);
    if (!choose_falls(population,
                      &(struct pick_request){wanted, picks->bodies, purpose, NO_CANDIDATE},
                      picks->list))
        return false;
    picks->count = count_picked(picks->list, wanted);
    return true;
}

void picks_free(struct picks *picks)
{
    free(picks->list);
    free(picks->bodies);
    *picks = (struct picks){0};
}

bool picks_refuse(const struct picks *picks, const struct population *population)
{
    const int body = picks->bodies[picks->count];
    int found = 0, wanted = 0;
    for (int i = 0; i < picks->wanted; i++) {
        wanted += picks->bodies[i] == body;
        found += picks->bodies[i] == body && picks->list[i] != NO_CANDIDATE;
    }
    return population_refuse(population, body, found, wanted);
}
