/*
 * Improves each pick of a show by nudging its drop.
 *
 * A bounce magnifies any difference, so a small nudge keeps a fall's first bounces and changes
 * the rest. This hill climbing finds in dozens of tries what random drops would need thousands for.
 */
#ifndef SEARCH_SELECT_POLISH_H
#define SEARCH_SELECT_POLISH_H

#include "search/select/selection.h"

/* Adds the improved falls to the population, packed. Each pick gets `frames` to simulate. */
bool polish_picks(struct population *population, const struct selection *selection, int frames);

#endif
