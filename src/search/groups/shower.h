/*
 * Finds a large group: a shower that keeps a steady crowd in the field.
 *
 * Each body is released, while the group is being simulated, as soon as there is room for it. When
 * one jams, the releases until shortly before stay, and the rest are drawn again.
 */
#ifndef SEARCH_GROUPS_SHOWER_H
#define SEARCH_GROUPS_SHOWER_H

#include "search/groups/group_trial.h"

/*
 * `start` holds the count and the members' bodies. At most `crowd` are in the field at once, and
 * fewer if that many keep jamming. Returns that number, or 0 if even a few do.
 */
int shower_find(const struct drop_tester *tester, int crowd, struct rng *rng,
                struct group_start *start);

#endif
