#include "romlink/coco3/plan/monitor_colors.h"

#include <string.h>

enum { BLACK = 0x000000, DARK_GREY = 0x404040 };

/* A body that leaves at an edge which cannot be seen seems to vanish in mid-air. */
static int border_color(const struct scene *scene, int ground)
{
    if (scene->border >= 0)
        return scene->border;
    const struct palette *palette = scene->tv->palette;
    const int black = color_nearest(palette, BLACK);
    return color_rgb(palette, ground) != color_rgb(palette, black)
               ? black
               : color_nearest(palette, DARK_GREY);
}

/* The nearest colour that does not look like `avoided`. */
static int nearest_but(const struct palette *palette, uint32_t rgb, int avoided)
{
    uint32_t others[COLOR_CODES];
    int codes[COLOR_CODES] = {0}, count = 0;
    for (int code = 0; code < COLOR_CODES; code++)
        if (color_rgb(palette, code) != color_rgb(palette, avoided)) {
            others[count] = color_rgb(palette, code);
            codes[count++] = code;
        }
    struct palette rest = *palette;
    rest.count = count;
    rest.rgb = others;
    return codes[color_nearest(&rest, rgb)];
}

void monitor_own_colors(const struct scene *scene, const struct scenery *scenery, uint8_t *own)
{
    memcpy(own, scenery->colors, PALETTE_COLORS);
    own[PALETTE_COLORS] = (uint8_t)border_color(scene, own[0]);
}

void monitor_colors_write(const struct scene *scene, const uint8_t *own, struct buffer *sets)
{
    buffer_add(sets, own, COLOR_SET_BYTES);

    const struct tv *tvs = scene->target->tvs;
    const struct palette *from = scene->tv->palette, *to = tvs[scene->tv == tvs].palette;
    const int ground = color_nearest(to, color_rgb(from, own[0]));
    for (int i = 0; i < COLOR_SET_BYTES; i++)
        buffer_add_byte(sets, own[i] == own[0] ? ground
                                               : nearest_but(to, color_rgb(from, own[i]), ground));
}
