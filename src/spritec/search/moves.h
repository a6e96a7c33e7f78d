/* Every move that a draw can make next. */
#ifndef SPRITEC_SEARCH_MOVES_H
#define SPRITEC_SEARCH_MOVES_H

#include "spritec/search/draw_facts.h"

/* The context is the draw's facts. */
void offer_moves(void *context, const struct step *from);

/* What a row adds to the estimate for the rows in `others`. */
int row_cost_among(const struct draw_facts *facts, int row, uint64_t others);

#endif
