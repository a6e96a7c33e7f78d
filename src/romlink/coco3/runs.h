/* A pose as data for the general routine, which general.asm describes. */
#ifndef ROMLINK_COCO3_RUNS_H
#define ROMLINK_COCO3_RUNS_H

#include "romlink/coco3/ram.h"
#include "romlink/coco3/timing.h"
#include "spritec/stencil.h"

enum { RUNS_DRAW_ENTRY = 3 }; /* the erase starts at the strand's first byte, the draw here */

struct runs_count {
    int runs, firsts, lasts, wholes, bytes;
};

struct runs_count runs_write(const struct stencil *stencil, const struct assembly *player,
                             struct strand *strand);

int runs_cycles(const struct runs_count *count, int jumps, const struct runs_timing *timing);

#endif
