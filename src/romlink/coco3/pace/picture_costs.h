/* The cycles that the player spends on a picture: never fewer than it takes, and few more. */
#ifndef ROMLINK_COCO3_PACE_PICTURE_COSTS_H
#define ROMLINK_COCO3_PACE_PICTURE_COSTS_H

#include "romlink/coco3/plan/program.h"

/* What one frame's bodies cost if they are drawn, only moved, and erased again. */
struct frame_cost {
    int draw, move, erase;
};

struct picture_costs {
    const struct program *program;
    const struct memory_layout *layout;
    struct frame_cost *frames;
    int *events;
};

/* The layout's routines and motion must have their places. */
void costs_open(struct picture_costs *costs, const struct program *program,
                const struct memory_layout *layout);
void costs_close(struct picture_costs *costs);

/*
 * Of drawing `frame` while `shown` is on screen, in the buffer that last showed `stale`. Frames
 * count from power-on; -1 is no picture.
 */
int costs_picture(const struct picture_costs *costs, int stale, int shown, int frame);

#endif
