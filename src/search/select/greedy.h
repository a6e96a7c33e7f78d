/*
 * Fills a selection with the cheapest candidates, one pick at a time.
 *
 * The picks that serve as references are swapped until no swap helps. The other candidates are
 * ranked once against those, and each further pick is the best of the few that rank highest.
 */
#ifndef SEARCH_SELECT_GREEDY_H
#define SEARCH_SELECT_GREEDY_H

#include "search/select/selection.h"

/*
 * Lists up to `most` candidates that are worth packing, judged by their estimated sizes. It picks
 * the references on the way, and lists them first. Returns how many it listed.
 */
int greedy_shortlist(struct selection *selection, int *list, int most);

/* Picks anew among the candidates that are packed, starting from the present references. */
void greedy_pick(struct selection *selection);

#endif
