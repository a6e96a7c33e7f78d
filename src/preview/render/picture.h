/* A picture in a console's own colour codes, so that comparing two involves no palette. */
#ifndef PREVIEW_RENDER_PICTURE_H
#define PREVIEW_RENDER_PICTURE_H

#include <stddef.h>
#include <stdint.h>

struct point {
    int x, y;
};

struct rect {
    int x, y, width, height;
};

struct picture {
    int width, height;
    uint8_t *codes; /* row by row */
};

/* Filled with code 0. */
struct picture picture_new(int width, int height);
void picture_free(struct picture *picture);

/* The part of `area` that lies outside the picture is left out. */
void picture_fill(struct picture *picture, struct rect area, int code);

/* The smallest area that holds every difference; empty if there is none. Their sizes are equal. */
struct rect picture_changes(const struct picture *a, const struct picture *b);

/* Their sizes are equal. */
void picture_copy(struct picture *to, const struct picture *from);

/* The part of `area` that lies within `width` by `height`; it may be empty. */
struct rect rect_clip(struct rect area, int width, int height);

static inline uint8_t *picture_row(const struct picture *picture, int y)
{
    return picture->codes + (size_t)y * (size_t)picture->width;
}

#endif
