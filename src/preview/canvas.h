/* A true-colour drawing for a person to look at. Colours are 0xRRGGBB. All that falls outside it is
 * left out. */
#ifndef PREVIEW_CANVAS_H
#define PREVIEW_CANVAS_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"
#include "lib/target/target.h"
#include "preview/picture.h"

enum {
    INK_PAPER = 0x14161c,
    INK_PANEL = 0x20242e,
    INK_GRID = 0x3a4150,
    INK_FAINT = 0x98a1b3,
    INK_TEXT = 0xeef0f4,
    INK_ALARM = 0xff4040,
};

struct canvas {
    int width, height;
    uint8_t *samples; /* red, green and blue, row by row */
};

/* Filled with INK_PAPER. */
struct canvas canvas_new(int width, int height);
void canvas_free(struct canvas *canvas);

/* `opacity` runs from 0 to OPAQUE. */
enum { OPAQUE = 256 };
uint32_t rgb_mix(uint32_t under, uint32_t over, int opacity);

void canvas_fill(struct canvas *canvas, struct rect area, uint32_t rgb);
void canvas_tint(struct canvas *canvas, struct rect area, uint32_t rgb, int opacity);

/* Each pixel becomes a block of `zoom`. */
void canvas_paste(struct canvas *canvas, struct point at, const struct picture *picture,
                  const struct palette *palette, struct point zoom);

/* Takes over `below`, and makes the canvas as large as both need. */
void canvas_append(struct canvas *canvas, struct canvas below);

bool canvas_to_png(const struct canvas *canvas, struct buffer *png, struct diag *diag);

#endif
