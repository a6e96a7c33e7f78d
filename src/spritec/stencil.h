/*
 * A sprite as the screen's bytes: which of them it touches, and what it puts there.
 * A byte holds two pixels, the left one in its high nibble.
 */
#ifndef SPRITEC_STENCIL_H
#define SPRITEC_STENCIL_H

#include <stdint.h>

enum {
    STENCIL_MOST_WIDTH = 128, /* pixels */
    STENCIL_MOST_ROWS = 64,
    STENCIL_MOST_COLUMNS = STENCIL_MOST_WIDTH / 2 + 1, /* bytes */
    STENCIL_COLORS = 16,
    STENCIL_CLEAR = 0xFF, /* a transparent pixel */
};

/* The screen's byte becomes (byte & ~cover) | paint. */
struct stencil_byte {
    uint8_t cover; /* $00, $0F, $F0 or $FF */
    uint8_t paint; /* within cover */
};

/* Start from {0}, which touches nothing. */
struct stencil {
    struct stencil_byte at[STENCIL_MOST_ROWS][STENCIL_MOST_COLUMNS];
};

/*
 * Adds a picture, moved `parity` (0 or 1) pixels to the right. `pixels` holds colours or
 * STENCIL_CLEAR, row by row, and is no larger than the limits above.
 */
void stencil_add_pixels(struct stencil *stencil, const uint8_t *pixels, int width, int height,
                        int parity);

/* Paints the whole of every touched byte in one colour: drawing that is a flat erase. */
void stencil_flatten(struct stencil *stencil, int color);

/* Paints the other half of each half-covered byte, which then needs no mask. */
void stencil_fill_halves(struct stencil *stencil, int color);

#endif
