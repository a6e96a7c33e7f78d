/*
 * Finds smaller falls, for a fill or under strong gravity, by nudging the drops of its picks.
 *
 * A small fall's first bounces are likely to be cheap ones, and a nudge keeps those. The result is
 * kept if it looks like no pick and beats the worst of them, or if it beats those it looks like.
 * Falls that share their first bounces add less to watch, so few may: see fall_summary's branch.
 */
#ifndef SEARCH_SELECT_SHRINK_H
#define SEARCH_SELECT_SHRINK_H

#include "search/select/selection.h"

/* Adds the falls to the population, packed. It simulates about `frames` for each of the picks. */
bool shrink_picks(struct population *population, const struct selection *selection, int frames);

#endif
