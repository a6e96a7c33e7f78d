/*
 * Picks, from a hunt's candidates, falls that suit each other and the scene's own.
 *
 * Three things count: how closely the falls can follow each other, how small they pack, and how
 * evenly they cover the field. No two that look alike are picked.
 */
#ifndef SEARCH_CHOOSE_H
#define SEARCH_CHOOSE_H

#include "search/troupe.h"

/*
 * Gathers, packs and chooses. picks[i] is a packed candidate of bodies[i], or NOBODY if there are
 * too few. The best come first. Fails only if a worker does.
 */
bool choose_falls(struct hunt *hunt, const struct wish *wish, int *picks);

#endif
