#include "spritec/inks.h"

#include <string.h>

#include "lib/art/png_file.h"
#include "lib/base/numbers.h"
#include "lib/target/color.h"

static bool read_list(const char *text, struct inks *inks, struct diag *diag)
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
        if (inks->count == STENCIL_COLORS)
            return diag_error_in(diag, "--palette", 0, 0, "more than the screen's %d colours",
                                 STENCIL_COLORS);
        inks->rgb[inks->count++] = is_rgb ? rgb : color_rgb(hardware, code);
        text += length;
        if (!*text)
            return true;
    }
}

static int position_of(const struct inks *inks, uint32_t rgb)
{
    for (int i = 0; i < inks->count; i++)
        if (inks->rgb[i] == rgb)
            return i;
    return NO_INK;
}

/* Adds the colour if it is new. NO_INK if there is no room. */
static int meet(struct inks *inks, uint32_t rgb)
{
    if (position_of(inks, rgb) == NO_INK && inks->count < STENCIL_COLORS)
        inks->rgb[inks->count++] = rgb;
    return position_of(inks, rgb);
}

/* An indexed file's first entries, or another's colours in reading order. */
static bool read_swatch(const char *path, struct inks *inks, struct diag *diag)
{
    struct image image;
    bool fits = true;

    if (!image_read(path, &image, diag))
        return false;
    if (image.indexes) {
        for (; inks->count < int_min(image.palette_size, STENCIL_COLORS); inks->count++)
            inks->rgb[inks->count] = rgba_rgb(image.palette[inks->count]);
    } else {
        for (int i = 0; fits && i < image.width * image.height; i++)
            fits = meet(inks, rgba_rgb(image.pixels[i])) != NO_INK;
    }
    image_free(&image);
    return fits ||
           diag_error_in(diag, path, 0, 0, "this palette has more than the screen's %d colours",
                         STENCIL_COLORS);
}

bool inks_read(const char *text, struct inks *inks, struct diag *diag)
{
    bool is_list = *text == '#' || *text == '$' || strncmp(text, "0x", 2) == 0 ||
                   (strchr(text, ',') && !strchr(text, '.'));

    *inks = (struct inks){.given = true};
    if (!is_list)
        return read_swatch(text, inks, diag);
    diag->wrong_usage = !read_list(text, inks, diag);
    return !diag->wrong_usage;
}

int inks_index(struct inks *inks, uint32_t rgb)
{
    if (inks->given)
        return color_nearest(&(struct palette){inks->count, 1, inks->rgb}, rgb);
    int nth = meet(inks, rgb);
    return nth == NO_INK ? NO_INK : inks_index_of_met(nth);
}
