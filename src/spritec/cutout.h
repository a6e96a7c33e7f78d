/* A sprite's picture, read from a PNG, in the screen's colour indexes. */
#ifndef SPRITEC_CUTOUT_H
#define SPRITEC_CUTOUT_H

#include "spritec/inks.h"

enum { CUTOUT_MOST_NAME = 64, NO_CLEAR_INDEX = -1 };

struct cutout {
    char name[CUTOUT_MOST_NAME + 1]; /* the file's, made fit for a label */
    int width, height;
    uint8_t
        pixels[STENCIL_MOST_WIDTH * STENCIL_MOST_ROWS]; /* colours or STENCIL_CLEAR, row by row */
};

/* A NULL path is standard input. `clear_index` is transparent in an indexed file. */
bool cutout_read(const char *path, int clear_index, struct inks *inks, struct cutout *cutout,
                 struct diag *diag);

#endif
