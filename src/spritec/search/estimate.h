/* What the rest of a draw will cost. */
#ifndef SPRITEC_SEARCH_ESTIMATE_H
#define SPRITEC_SEARCH_ESTIMATE_H

#include "spritec/search/draw_facts.h"

/* Fills in the estimates of `facts`, and the rows that `start` has left. */
void estimate_rows(struct draw_facts *facts, struct machine *start);

/* The context is the draw's facts. */
int estimate_rest(void *context, const struct machine *machine);

#endif
