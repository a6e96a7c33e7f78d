/*
 * Picks, from a population's candidates, falls that suit each other and the scene's own.
 *
 * Three things count: how closely the falls can follow each other, how small they pack, and how
 * evenly they cover the field. No two that look alike are picked.
 */
#ifndef SEARCH_SELECT_CHOOSE_H
#define SEARCH_SELECT_CHOOSE_H

#include "search/select/selection.h"

/*
 * Gathers, packs and chooses. picks[i] is a packed candidate of bodies[i], or NO_CANDIDATE if there
 * are too few. The best come first. Fails only if a worker does.
 */
bool choose_falls(struct population *population, const struct pick_request *request, int *picks);

/* How many of the `count` picks come before the first NO_CANDIDATE. */
int count_picked(const int *picks, int count);

#endif
