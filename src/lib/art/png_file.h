/* Reads a PNG of any kind: indexed, grey or RGB, with alpha or not, 1 to 16 bits, interlaced. */
#ifndef LIB_ART_PNG_FILE_H
#define LIB_ART_PNG_FILE_H

#include <stddef.h>
#include <stdint.h>

#include "lib/base/diag.h"

enum { IMAGE_PALETTE_SIZE = 256, HALF_OPAQUE = 128 };

/* As stored in the file: no gamma is applied. */
struct rgba {
    uint8_t red, green, blue, alpha;
};

struct image {
    int width, height;
    struct rgba *pixels; /* row by row */
    uint8_t *indexes;    /* likewise; NULL unless the file is indexed */
    struct rgba palette[IMAGE_PALETTE_SIZE];
    int palette_size;
};

/* A NULL path is standard input. On failure there is nothing to free. */
bool image_read(const char *path, struct image *image, struct diag *diag);

/* The same for bytes in memory; diagnostics call them `name`. */
bool image_decode(const void *bytes, size_t size, const char *name, struct image *image,
                  struct diag *diag);

void image_free(struct image *image);

static inline uint32_t rgba_rgb(struct rgba color)
{
    return (uint32_t)color.red << 16 | (uint32_t)color.green << 8 | color.blue;
}

static inline bool rgba_is_opaque(struct rgba color)
{
    return color.alpha >= HALF_OPAQUE;
}

#endif
