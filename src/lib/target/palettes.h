/* The colours that each video chip shows. */
#ifndef LIB_TARGET_PALETTES_H
#define LIB_TARGET_PALETTES_H

#include "lib/target/target.h"

extern const struct palette tia_ntsc_palette, tia_pal_palette, gime_rgb_palette,
    gime_composite_palette;

#endif
