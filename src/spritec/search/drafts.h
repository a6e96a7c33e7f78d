/* The search for each kind of routine. `width` is the beam's. */
#ifndef SPRITEC_DRAFTS_H
#define SPRITEC_DRAFTS_H

#include "spritec/search/beam.h"

/* If it saves, each PSHS takes the next touched bytes of its row, from the left. */
struct draft draft_draw(const struct stencil *stencil, bool saves, struct machine start, int width);

/* `addresses` says where each byte on the stack belongs, the top one first. */
struct draft draft_restore(const int *addresses, int count, struct machine start, int width);

struct draft draft_copy(const struct stencil *stencil, int clean_offset, struct machine start,
                        int width);

#endif
