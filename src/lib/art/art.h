/*
 * Pixel art that a scene names, and the readable form in which a document carries it.
 *
 * {"png": "logo.png"} becomes {"pixels": [".01.", ...], "palette": ["#rrggbb", ...]}, which a
 * user may also write. Pixels are a sprite's: PIXEL_CLEAR, PIXEL_BODY or a hex digit.
 */
#ifndef LIB_ART_ART_H
#define LIB_ART_ART_H

#include <jansson.h>

#include "lib/art/sprite.h"
#include "lib/keys/normalize.h"

#define ART_DIGITS "0123456789abcdef"

struct art {
    int width, height;
    char *pixels;                          /* row by row */
    uint32_t palette[SPRITE_PALETTE_SIZE]; /* 0xRRGGBB */
    int palette_size;
};

enum art_use {
    /* Loses its plain background and its margins. */
    ART_FIGURE,
    /* Keeps its size and colours. Only transparent pixels are clear. */
    ART_TILE,
};

/* Returns the normal form, or NULL after an error. It is at most MAX_PNG_SIDE a side. */
json_t *art_normalize(struct normalizer *normalizer, const json_t *value, enum art_use use,
                      const struct place *at);

/* From the normal form. */
void art_read(const json_t *json, struct art *art);
void art_free(struct art *art);
json_t *art_to_json(const struct art *art);

/* Makes each lit pixel PIXEL_BODY. */
void art_remove_colors(struct art *art);

/* Undoes an enlargement by a whole factor, if the art has one. */
void art_take_true_size(struct art *art);

/* Clear outside the picture. */
static inline char art_pixel(const struct art *art, int x, int y)
{
    const bool inside = x >= 0 && x < art->width && y >= 0 && y < art->height;
    return inside ? art->pixels[y * art->width + x] : PIXEL_CLEAR;
}

#endif
