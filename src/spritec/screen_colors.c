#include "spritec/screen_colors.h"

#include <string.h>

#include "lib/art/png_file.h"
#include "lib/base/numbers.h"
#include "lib/target/color.h"

static bool read_list(const char *text, struct screen_colors *colors, struct diag *diag)
{
    const struct palette *hardware = target_at(TARGET_COCO3)->tvs[0].palette;

    for (;; text++) {
        size_t length = strcspn(text += strspn(text, " "), ",");
        json_t *word = json_stringn_nocheck(text, length);
        uint32_t rgb;
        int code;
        bool is_rgb = color_parse_rgb(json_string_value(word), &rgb);
        bool ok = is_rgb || color_read(word, hardware, NULL, &code, diag);

        json_decref(word);
        if (!ok)
            return diag_error_in(
                diag, "--palette", 0, 0,
                "found \"%.*s\", but a colour is #rrggbb, #rgb or a code from $00 to $3F",
                (int)length, text);
        if (colors->count == STENCIL_COLORS)
            return diag_error_in(diag, "--palette", 0, 0, "more than the screen's %d colours",
                                 STENCIL_COLORS);
        colors->rgb[colors->count++] = is_rgb ? rgb : color_rgb(hardware, code);
        text += length;
        if (!*text)
            return true;
    }
}

static int position_of(const struct screen_colors *colors, uint32_t rgb)
{
    for (int i = 0; i < colors->count; i++)
        if (colors->rgb[i] == rgb)
            return i;
    return NO_INDEX;
}

/* Adds the colour if it is new. NO_INDEX if there is no room. */
static int meet(struct screen_colors *colors, uint32_t rgb)
{
    if (position_of(colors, rgb) == NO_INDEX && colors->count < STENCIL_COLORS)
        colors->rgb[colors->count++] = rgb;
    return position_of(colors, rgb);
}

/* An indexed file's first entries, or another's colours in reading order. */
static bool read_swatch(const char *path, struct screen_colors *colors, struct diag *diag)
{
    struct image image;
    bool fits = true;

    if (!image_read(path, &image, diag))
        return false;
    if (image.indexes) {
        for (; colors->count < int_min(image.palette_size, STENCIL_COLORS); colors->count++)
            colors->rgb[colors->count] = rgba_rgb(image.palette[colors->count]);
    } else {
        for (int i = 0; fits && i < image.width * image.height; i++)
            fits = meet(colors, rgba_rgb(image.pixels[i])) != NO_INDEX;
    }
    image_free(&image);
    return fits ||
           diag_error_in(diag, path, 0, 0, "this palette has more than the screen's %d colours",
                         STENCIL_COLORS);
}

bool screen_colors_read(const char *text, struct screen_colors *colors, struct diag *diag)
{
    bool is_list = *text == '#' || *text == '$' || strncmp(text, "0x", 2) == 0 ||
                   (strchr(text, ',') && !strchr(text, '.'));

    *colors = (struct screen_colors){.given = true};
    if (!is_list)
        return read_swatch(text, colors, diag);
    diag->wrong_usage = !read_list(text, colors, diag);
    return !diag->wrong_usage;
}

int screen_colors_index(struct screen_colors *colors, uint32_t rgb)
{
    if (colors->given)
        return color_nearest(&(struct palette){colors->count, 1, colors->rgb}, rgb);
    int nth = meet(colors, rgb);
    return nth == NO_INDEX ? NO_INDEX : screen_colors_index_of_met(nth);
}
