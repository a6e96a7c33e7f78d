/* The row of pegs that lights up when it is hit. One row flashes at a time. */
#ifndef LIB_EFFECTS_HIT_FLASH_H
#define LIB_EFFECTS_HIT_FLASH_H

#include "lib/effects/effects.h"
#include "lib/show/show.h"

enum { NO_ROW = -1, FLASH_FRAMES = 6, STRONGEST_FLASH = 3 };

/* The row, from the top, that a segment hits strongly on frame `age`, or NO_ROW. */
int row_hit_at(const struct scene *scene, const struct sprite *sprite,
               const struct segment *segment, int age);

struct hit_flash {
    int row;   /* or NO_ROW */
    int steps; /* above full brightness */
};

/* The latest hit's, or of several on one frame the lowest. Frames count from power-on. */
struct hit_flash hit_flash_at(const struct show *show, const struct effects *effects, int frame);

#endif
