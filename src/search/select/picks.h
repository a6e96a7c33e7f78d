/* The falls that a search adds to a scene. */
#ifndef SEARCH_SELECT_PICKS_H
#define SEARCH_SELECT_PICKS_H

#include "search/select/choose.h"

/* Start from {0}. */
struct picks {
    int *list;   /* candidates of the population, in the order in which they join the scene */
    int *bodies; /* taken in turn, so that the scene's drops are shared evenly after each one */
    int count;   /* up to the first that could not be found */
    int wanted;
};

/* The bodies for the next `count` drops: each is the one that has the fewest so far. */
void picks_share_out(const struct population *population, int *bodies, int count);

/* Chooses them all anew. Fails only if a worker does. */
bool picks_choose(struct picks *picks, struct population *population, int wanted,
                  enum pick_purpose purpose);
void picks_free(struct picks *picks);

/* Reports why there are fewer than were wanted. */
bool picks_refuse(const struct picks *picks, const struct population *population);

#endif
