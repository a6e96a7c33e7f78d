/*
 * Fills a troupe from the candidates that its hunt has.
 *
 * The panel is improved by swapping until no swap helps. The others are ranked once by how well
 * they suit it, and each further pick is the best of the few at the head of that queue.
 */
#ifndef SEARCH_AUDITION_H
#define SEARCH_AUDITION_H

#include "search/troupe.h"

/* Lists at most `most` candidates that are worth packing, going by guesses. Returns how many. */
int audition_shortlist(const struct hunt *hunt, const struct wish *wish, int *list, int most);

/* Picks anew among the candidates that are packed, starting from the panel that is there. */
void audition_pick(struct troupe *troupe);

#endif
