/* One body drawn at each of its angles. */
#ifndef LIB_ART_SPRITE_H
#define LIB_ART_SPRITE_H

#include <jansson.h>
#include <stdint.h>

#include "lib/base/diag.h"

enum { PIXEL_CLEAR = '.', PIXEL_BODY = '#', SPRITE_PALETTE_SIZE = 16 };

/* The lit pixels of a frame lie in [left, right) and [top, bottom). No frame is empty. */
struct extent {
    int left, top, right, bottom;
};

struct sprite {
    int pivot_x, pivot_y; /* hundredths of a pixel from the cell's top left */
    int angles;           /* to a turn */
    int frame_count;      /* divides angles */
    int cell;
    char *pixels; /* frame by frame, row by row: PIXEL_CLEAR, PIXEL_BODY or a hex digit */
    struct extent *extents;
    uint32_t palette[SPRITE_PALETTE_SIZE]; /* 0xRRGGBB */
    int palette_size;
};

bool sprite_read(const json_t *json, const struct place *at, int cell, struct sprite *sprite,
                 struct diag *diag);
json_t *sprite_to_json(const struct sprite *sprite);
void sprite_free(struct sprite *sprite);

/* Fills in the extents from the pixels. Returns the first empty frame, or -1. */
int sprite_measure(struct sprite *sprite);

/* The palette index that a hex digit stands for. */
static inline int sprite_ink_index(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static inline char sprite_pixel(const struct sprite *sprite, int frame, int x, int y)
{
    return sprite->pixels[(frame * sprite->cell + y) * sprite->cell + x];
}

#endif
