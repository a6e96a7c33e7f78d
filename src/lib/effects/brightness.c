#include "lib/effects/brightness.h"

#include "lib/base/numbers.h"

enum { TIA_COLORS = 128, TIA_HUE_MASK = 0xF0, TIA_LUMINANCES = 8 };
enum { GIME_CHANNELS = 3, GIME_BRIGHTEST = 3 };

/* Black lies one step below the least luminance, which is still a colour. */
static int tia_color(int code, int brightness)
{
    const int own = (code & ~TIA_HUE_MASK) / 2 + 1;
    const int steps = brightness > FULL_BRIGHTNESS
                          ? int_min(own + brightness - FULL_BRIGHTNESS, TIA_LUMINANCES)
                          : (int)round_div(own * brightness, FULL_BRIGHTNESS);
    return steps == 0 ? 0 : (code & TIA_HUE_MASK) | 2 * (steps - 1);
}

/* The code's bits are RGBRGB, high bits first. */
static int gime_color(int code, int brightness)
{
    int result = 0;
    for (int bit = 0; bit < GIME_CHANNELS; bit++) {
        const int own = (code >> (bit + GIME_CHANNELS) & 1) * 2 + (code >> bit & 1);
        const int level = brightness > FULL_BRIGHTNESS
                              ? int_min(own + 1, GIME_BRIGHTEST)
                              : (int)round_div(own * brightness, FULL_BRIGHTNESS);
        result |= level / 2 << (bit + GIME_CHANNELS) | level % 2 << bit;
    }
    return result;
}

int color_at_brightness(const struct palette *palette, int code, int brightness)
{
    return palette->count == TIA_COLORS ? tia_color(code, brightness)
                                        : gime_color(code, brightness);
}
