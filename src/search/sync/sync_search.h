/* Finds the falls for a scene with "sync". */
#ifndef SEARCH_SYNC_SYNC_SEARCH_H
#define SEARCH_SYNC_SYNC_SEARCH_H

#include "search/select/picks.h"

/* The drops in each group that sync_search finds, or 0 if it is not for this scene. */
int sync_group_size(const struct scene *scene);

/*
 * The population is prepared. Picks as many as the song needs, and search.count and the cartridge
 * allow. If not one fall comes near the beats, picks->list stays NULL.
 */
bool sync_search(struct population *population, struct picks *picks);

/* As choose_falls, for a request to replace a drop. */
bool sync_choose_replacements(struct population *population, const struct pick_request *request,
                              int *picks);

#endif
