/* The screen's sixteen colours, for pictures that hold RGB values and not indexes. */
#ifndef SPRITEC_SCREEN_COLORS_H
#define SPRITEC_SCREEN_COLORS_H

#include "lib/base/diag.h"
#include "spritec/stencil.h"

/* Start from {0}: then screen_colors_index numbers colours as it meets them. */
struct screen_colors {
    uint32_t rgb[STENCIL_COLORS];
    int count;
    bool given;
};

enum { NO_INDEX = -1 };

/* `text` is a list such as "#000,#f80,$3F", or the path of a PNG. */
bool screen_colors_read(const char *text, struct screen_colors *colors, struct diag *diag);

/*
 * The nearest of the given colours. If none were given, new colours take 1 to 15 and then 0, since
 * 0 is usually the background; the seventeenth gets NO_INDEX.
 */
int screen_colors_index(struct screen_colors *colors, uint32_t rgb);

/* The index of the nth colour that was met. */
static inline int screen_colors_index_of_met(int nth)
{
    return (nth + 1) % STENCIL_COLORS;
}

#endif
