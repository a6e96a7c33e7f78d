/* The colours that each video chip shows. */
#ifndef COMMON_PALETTES_H
#define COMMON_PALETTES_H

#include "common/target.h"

extern const struct palette tia_ntsc_palette, tia_pal_palette, gime_rgb_palette,
    gime_composite_palette;

#endif
