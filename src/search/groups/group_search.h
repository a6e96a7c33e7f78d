/* Finds the drops for a scene whose search.group is more than 1. */
#ifndef SEARCH_GROUPS_GROUP_SEARCH_H
#define SEARCH_GROUPS_GROUP_SEARCH_H

#include "search/select/picks.h"

/*
 * The population is prepared. Picks `wanted` drops, or with "fill" as many groups as fit. A group's
 * members are side by side, and their segments hold the group and their delays.
 */
bool group_search(struct population *population, int wanted, struct picks *picks);

/*
 * Finds a new start for a listed drop that is in a group. The other members keep theirs, and what
 * works now still does. `found` gets its candidate.
 */
bool group_replace_member(struct population *population, int drop, int *found);

#endif
