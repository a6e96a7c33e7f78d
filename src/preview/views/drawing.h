/* A true-colour drawing for a person to look at. Colours are 0xRRGGBB. All that falls outside it is
 * left out. */
#ifndef PREVIEW_VIEWS_DRAWING_H
#define PREVIEW_VIEWS_DRAWING_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"
#include "lib/target/target.h"
#include "preview/render/picture.h"

enum {
    INK_PAPER = 0x14161c,
    INK_PANEL = 0x20242e,
    INK_GRID = 0x3a4150,
    INK_FAINT = 0x98a1b3,
    INK_TEXT = 0xeef0f4,
    INK_ALARM = 0xff4040,
};

struct drawing {
    int width, height;
    uint8_t *samples; /* red, green and blue, row by row */
};

/* Filled with INK_PAPER. */
struct drawing drawing_new(int width, int height);
void drawing_free(struct drawing *drawing);

/* `opacity` runs from 0 to OPAQUE. */
enum { OPAQUE = 256 };
uint32_t rgb_mix(uint32_t under, uint32_t over, int opacity);

void drawing_fill(struct drawing *drawing, struct rect area, uint32_t rgb);
void drawing_tint(struct drawing *drawing, struct rect area, uint32_t rgb, int opacity);

/* Each pixel becomes a block of `zoom`. */
void drawing_paste(struct drawing *drawing, struct point at, const struct picture *picture,
                   const struct palette *palette, struct point zoom);

/* Takes over `below`, and makes the drawing as large as both need. */
void drawing_append(struct drawing *drawing, struct drawing below);

bool drawing_to_png(const struct drawing *drawing, struct buffer *png, struct diag *diag);

#endif
