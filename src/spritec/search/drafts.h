/* The search for each kind of routine. `width` is the beam's. */
#ifndef SPRITEC_DRAFTS_H
#define SPRITEC_DRAFTS_H

#include "spritec/search/beam.h"

struct draft draft_draw(const struct stencil *stencil, bool saves, struct machine start, int width);

/* The erase for a draw that saves. Also says how many bytes it takes off the stack. */
struct draft draft_restore(const struct stencil *stencil, const struct draft *draw, int width,
                           int *stack_bytes);

struct draft draft_copy(const struct stencil *stencil, int clean_offset, struct machine start,
                        int width);

#endif
