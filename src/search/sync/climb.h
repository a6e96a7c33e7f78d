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

enum { MOST_MISSES = 8, MOST_TIMED_MEMBERS = 3 };

struct climb_goal {
    const struct beat_map *map;
    int first;       /* the first drop is to be released in the window from this frame, */
    uint64_t starts; /* on one of these */
    int misses;      /* strong hits that may be off the beat */
    /* NULL, or what the last drop must meet, as a loop's last launch does frame 0. The window is
     * then for that drop. */
    const struct cue *cue;
    bool may_hurry; /* that drop may start far faster than the others */
    int count;      /* more than 1 makes a group, each of whose bodies hits another */
    int bodies[MOST_TIMED_MEMBERS];
};

/* Starts from random drops. Sets `members` if it succeeds, and adds what it simulated to `work`. */
bool climb(struct drop_tester *tester, const struct climb_goal *goal, struct rng *rng,
           struct candidate *members, int *work);

#endif
