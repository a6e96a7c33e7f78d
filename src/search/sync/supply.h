/* Decides how many falls that keep time to gather, and for which places in the show. */
#ifndef SEARCH_SYNC_SUPPLY_H
#define SEARCH_SYNC_SUPPLY_H

#include "search/sync/timed_choice.h"

/* Enough to choose `wanted` from, of one body or EVERY_BODY. All fail only if a worker does. */
bool supply_everywhere(struct timed_falls *falls, int body, int wanted);

/* A fall that keeps time where that cue puts it, if one can be found; see timed_fall. */
bool supply_for_cue(struct timed_falls *falls, int body, const struct cue *cue);

/* More that could strike the notes which the choice's plan leaves out. */
bool supply_for_unstruck(struct timed_choice *choice);

#endif
