/*
 * Finds a fall that keeps time, by hill climbing.
 *
 * A bounce magnifies a small change, so a nudge of the right size keeps a fall's early hits and
 * gives the later ones anew. Each nudge that gets further before it misses a beat is kept.
 */
#ifndef SEARCH_SYNC_CLIMB_H
#define SEARCH_SYNC_CLIMB_H

#include "search/trial/candidate.h"
#include "shuffle/sync/beat_map.h"

enum { MOST_MISSES = 8 };

struct climb_goal {
    const struct beat_map *map;
    int body;
    int first;       /* the fall is to be released in the window from this frame, */
    uint64_t starts; /* on one of these */
    int misses;      /* strong hits that may be off the beat */
};

/* Starts from one random drop. `work` counts all that it simulated, and the verdict may be bad. */
struct candidate climb(struct drop_tester *tester, const struct climb_goal *goal, struct rng *rng);

#endif
