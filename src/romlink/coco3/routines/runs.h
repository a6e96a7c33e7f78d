/* A pose as data for the general routine, which general.asm describes. */
#ifndef ROMLINK_COCO3_ROUTINES_RUNS_H
#define ROMLINK_COCO3_ROUTINES_RUNS_H

#include "romlink/coco3/memory/ram.h"
#include "romlink/coco3/pace/player_timing.h"
#include "spritec/stencil.h"

enum { RUNS_DRAW_ENTRY = 3 }; /* the erase starts at the stream's first byte, the draw here */

struct runs_count {
    int runs, firsts, lasts, wholes, bytes;
};

struct runs_count runs_write(const struct stencil *stencil, bool saves,
                             const struct assembly *player, struct stream *stream);

/* What saving the background leaves on the stack. A compiled routine may leave no more. */
int runs_saved_bytes(const struct stencil *stencil);

int runs_cycles(const struct runs_count *count, int jumps, const struct runs_timing *timing);

#endif
