#include "lib/effects/brightness.h"

#include <limits.h>

#include "lib/base/numbers.h"
#include "lib/target/color.h"

enum { TIA_COLORS = 128, TIA_HUE_MASK = 0xF0, TIA_LUMINANCES = 8 };
enum { RGB_BITS = 24 };

/* Black lies one step below the least luminance, which is still a colour. */
static int tia_color(int code, int brightness)
{
    const int own = (code & ~TIA_HUE_MASK) / 2 + 1;
    const int steps = brightness > FULL_BRIGHTNESS
                          ? int_min(own + brightness - FULL_BRIGHTNESS, TIA_LUMINANCES)
                          : (int)round_div(own * brightness, FULL_BRIGHTNESS);
    return steps == 0 ? 0 : (code & TIA_HUE_MASK) | 2 * (steps - 1);
}

static int nearest_color(const struct palette *palette, int code, int brightness)
{
    if (brightness >= FULL_BRIGHTNESS)
        return brightness == FULL_BRIGHTNESS ? code : color_light(palette, code);
    uint32_t rgb = 0;
    for (int shift = 0; shift < RGB_BITS; shift += CHAR_BIT)
        rgb |=
            (color_rgb(palette, code) >> shift & UINT8_MAX) * (uint32_t)brightness / FULL_BRIGHTNESS
            << shift;
    return color_nearest(palette, rgb);
}

int color_at_brightness(const struct palette *palette, int code, int brightness)
{
    return palette->count == TIA_COLORS ? tia_color(code, brightness)
                                        : nearest_color(palette, code, brightness);
}
