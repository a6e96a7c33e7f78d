/* One frame being drawn: a sprite's cell, and whether anything fell outside it. */
#ifndef ROTFRAMES_CANVAS_H
#define ROTFRAMES_CANVAS_H

#include "lib/base/trig.h"
#include "lib/scene/shape.h"

/* Painters cover this much around the cell. A shape that reaches further is not drawn at all. */
enum { CANVAS_MARGIN = 3 };

struct canvas {
    char *pixels;
    int cell;
    struct xy pivot; /* in hundredths of a pixel */
    struct sincos turn;
    bool overflowed;
};

static inline bool canvas_holds(const struct canvas *canvas, int x, int y)
{
    return x >= 0 && x < canvas->cell && y >= 0 && y < canvas->cell;
}

static inline char canvas_get(const struct canvas *canvas, int x, int y)
{
    return canvas_holds(canvas, x, y) ? canvas->pixels[y * canvas->cell + x] : PIXEL_CLEAR;
}

static inline void canvas_put(struct canvas *canvas, int x, int y, char pixel)
{
    if (canvas_holds(canvas, x, y))
        canvas->pixels[y * canvas->cell + x] = pixel;
    else if (pixel != PIXEL_CLEAR)
        canvas->overflowed = true;
}

/* From the pivot to the centre of pixel (x, y). */
static inline struct xy canvas_offset(const struct canvas *canvas, int x, int y)
{
    return (struct xy){x * PIXEL_UNITS + HALF_PIXEL - canvas->pivot.x,
                       y * PIXEL_UNITS + HALF_PIXEL - canvas->pivot.y};
}

#endif
