/* A sprite's picture, read from a PNG, in the screen's colour indexes. */
#ifndef SPRITEC_SPRITE_PIXELS_H
#define SPRITEC_SPRITE_PIXELS_H

#include "spritec/screen_colors.h"

enum { LONGEST_SPRITE_NAME = 64, NO_CLEAR_INDEX = -1 };

struct sprite_pixels {
    char name[LONGEST_SPRITE_NAME + 1]; /* the file's, made fit for a label */
    int width, height;
    uint8_t
        pixels[STENCIL_MOST_WIDTH * STENCIL_MOST_ROWS]; /* colours or STENCIL_CLEAR, row by row */
};

/* A NULL path is standard input. `clear_index` is transparent in an indexed file. */
bool cutout_read(const char *path, int clear_index, struct screen_colors *colors,
                 struct sprite_pixels *sprite, struct diag *diag);

#endif
