/* A sprite's picture, cut from its sheet, in the screen's colour indexes. */
#ifndef SPRITEC_SPRITE_PIXELS_H
#define SPRITEC_SPRITE_PIXELS_H

#include "spritec/screen_colors.h"
#include "spritec/sheet.h"

struct sprite_pixels {
    char name[LONGEST_SPRITE_NAME + 1];
    int width, height;
    struct xy hotspot;
    uint8_t pixels[STENCIL_MOST_WIDTH * STENCIL_MOST_ROWS]; /* row by row; may be STENCIL_CLEAR */
};

bool sprite_pixels_cut(const struct sprite_sheet *sheet, int index, struct screen_colors *colors,
                       struct sprite_pixels *sprite, struct diag *diag);

#endif
