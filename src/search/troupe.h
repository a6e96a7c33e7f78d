/* The weighing behind choose_falls. It works on the candidates that the hunt has, and adds none. */
#ifndef SEARCH_TROUPE_H
#define SEARCH_TROUPE_H

#include "search/choose.h"

/* Lists at most `most` candidates that are worth packing. Returns how many. */
int troupe_shortlist(const struct hunt *hunt, const struct wish *wish, int *list, int most);

/* Fills in the picks from the candidates that are packed. */
void troupe_pick(const struct hunt *hunt, const struct wish *wish, int *picks);

#endif
