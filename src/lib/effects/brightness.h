/* One colour at another brightness. */
#ifndef LIB_EFFECTS_BRIGHTNESS_H
#define LIB_EFFECTS_BRIGHTNESS_H

#include "lib/target/target.h"

/* From 0, which is black, to the colour as it is given. Flashes go above that. */
enum { FULL_BRIGHTNESS = 8 };

int color_at_brightness(const struct palette *palette, int code, int brightness);

/* Bodies take every other step of a fade, since each step is a copy of all their shading. */
static inline int body_brightness(int brightness)
{
    return brightness & ~1;
}

#endif
