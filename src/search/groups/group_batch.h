/* Finds several groups at once, on all cores, and adds their drops to a search's picks. */
#ifndef SEARCH_GROUPS_GROUP_BATCH_H
#define SEARCH_GROUPS_GROUP_BATCH_H

#include "search/select/picks.h"

struct group_order {
    int drops;        /* in all the groups together */
    int crowd;        /* the most bodies that a shower has in the field at once */
    bool saves_bytes; /* and takes less time for each group, since a fill needs many */
};

/* Whether groups of that size are found as showers. */
bool group_is_shower(const struct scene *scene, int size);

/* Adds at least one group, or fails. It adds fewer drops than ordered only if it finds no more. */
bool group_batch_find(struct population *population, const struct group_order *order,
                      struct picks *picks);

#endif
