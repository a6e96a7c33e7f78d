/*
 * Finds small falls from the top down, where they are too rare to be found whole.
 *
 * A nudge keeps a fall's early bounces and gives the later ones anew, so one that is judged by the
 * whole fall seldom improves its start. Here drops are first compared by their start alone. The
 * best is nudged for the next stretch, and by less for each one after that.
 */
#ifndef SEARCH_SELECT_DESCEND_H
#define SEARCH_SELECT_DESCEND_H

#include "search/trial/population.h"

/* Tries for a new fall of each of these bodies, and adds those that it finds, packed. */
bool descend_for_bodies(struct population *population, const int *bodies, int count);

#endif
