/*
 * Fills a troupe from the candidates that its hunt has.
 *
 * The panel is improved by swapping until no swap helps. The others are ranked once by how well
 * they suit it, and each further pick is the best of the few at the head of that queue.
 */
#ifndef SEARCH_AUDITION_H
#define SEARCH_AUDITION_H

#include "search/troupe.h"

/* Going by guesses, forms a panel and lists at most `most` that are worth packing, it first. */
int audition_shortlist(struct troupe *troupe, int *list, int most);

/* Picks anew among the candidates that are packed, starting from the panel that is there. */
void audition_pick(struct troupe *troupe);

#endif
