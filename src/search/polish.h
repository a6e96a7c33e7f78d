/*
 * Improves each pick by nudging its drop.
 *
 * A bounce magnifies any difference, so a small nudge keeps a fall's first bounces and deals the
 * rest anew. Keeping whatever is better finds in dozens of tries what chance takes thousands for.
 */
#ifndef SEARCH_POLISH_H
#define SEARCH_POLISH_H

#include "search/troupe.h"

/* Adds the improved falls to the hunt, packed. Each pick gets `frames` to simulate. */
bool polish_picks(struct hunt *hunt, const struct troupe *troupe, int frames);

#endif
