/* What each way through the assembled player costs, in cycles. */
#ifndef ROMLINK_COCO3_PACE_PLAYER_TIMING_H
#define ROMLINK_COCO3_PACE_PLAYER_TIMING_H

#include "lib/asm/m6809/assembler.h"

/* One pass over the bodies: the one that draws, or the one that only moves them. */
struct pass_timing {
    int body, slide, jump, repair, expiry, end;
};

/* The general routine, as it draws or as it erases. */
struct runs_timing {
    int pose, run, first, last, whole, byte, jump;
};

struct strip_timing {
    int move; /* of the rectangle, with the scan of both strips */
    int tile;
};

/* Compiled routines count apart from these. */
struct player_timing {
    int picture, reveal, frame, skipped_frame;
    int events, launch, stock, above, above_each, pan, sound, skip, jump, colors;
    struct pass_timing draw, move;
    int job, repair, repair_row, repair_cell, repair_tile;
    struct strip_timing across, down;
    struct runs_timing paint, wipe, save, restore;
    int border_interrupt, timer_interrupt;
};

struct player_timing timing_measure(const struct assembly *player);

#endif
