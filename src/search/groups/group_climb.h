/*
 * Finds one small group, and improves it by hill climbing.
 *
 * Few random launches hit each other and fit the kernel: a fifth of pairs, and hardly any threes.
 * So a group grows by one body at a time, and is then changed a little at a time.
 */
#ifndef SEARCH_GROUPS_GROUP_CLIMB_H
#define SEARCH_GROUPS_GROUP_CLIMB_H

#include "search/groups/group_score.h"

/* One group's search. The caller sets the members' bodies, `size` and `percent`. */
struct group_climb {
    struct group_start start; /* its count is 0 until a group is found */
    int size;
    int percent; /* spreads the groups across the field, and with "sync" through the show */
    int easing;  /* of the standards, which it needed; 0 for none */
    int crowd;   /* of a shower: the most bodies at once with which it did not jam */
};

/* Grows the group if it has not been found yet, and then simulates about `work` frames more. */
void group_climb_on(struct group_climb *climb, const struct drop_tester *tester,
                    const struct group_scorer *scorer, int work, struct rng *rng);

/* Gives one member a new start near another's. Its body and its delay stay. */
void group_redraw_member(struct group_start *start, int member, const struct drop_tester *tester,
                         struct rng *rng);

#endif
