#include "lib/art/art.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/art/art_import.h"
#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/target/color.h"

/* A plain block is an enlargement of a dot, but nobody means that. */
enum { LEAST_TRUE_SIDE = 3 };

static const char *const FILE_KEYS[] = {"png", NULL};
static const char *const ALL_KEYS[] = {"png", "pixels", "palette", NULL};

static uint32_t rgb_read(const json_t *color)
{
    return (uint32_t)strtoul(json_string_value(color) + 1, NULL, 16);
}

/* Short rows are clear to the right. */
static void rows_read(const json_t *rows, struct art *art)
{
    art->height = (int)json_array_size(rows);
    for (int y = 0; y < art->height; y++)
        art->width = int_max(art->width, (int)json_string_length(json_array_get(rows, (size_t)y)));
    art->pixels = NEW_ARRAY(char, art->width * art->height + 1);
    memset(art->pixels, PIXEL_CLEAR, (size_t)(art->width * art->height));
    for (int y = 0; y < art->height; y++) {
        const char *row = json_string_value(json_array_get(rows, (size_t)y));
        for (int x = 0; row[x]; x++)
            art->pixels[y * art->width + x] = (char)tolower((unsigned char)row[x]);
    }
}

void art_read(const json_t *json, struct art *art)
{
    const json_t *palette = json_object_get(json, "palette");
    *art = (struct art){.palette_size = (int)json_array_size(palette)};
    for (int i = 0; i < art->palette_size; i++)
        art->palette[i] = rgb_read(json_array_get(palette, (size_t)i));
    rows_read(json_object_get(json, "pixels"), art);
}

void art_free(struct art *art)
{
    free(art->pixels);
    *art = (struct art){0};
}

json_t *art_to_json(const struct art *art)
{
    json_t *rows = json_array(), *json = json_pack("{so}", "pixels", rows);
    for (int y = 0; y < art->height; y++)
        json_array_append_new(rows, json_stringn(art->pixels + y * art->width, (size_t)art->width));
    if (art->palette_size > 0) {
        json_t *palette = json_array();
        for (int i = 0; i < art->palette_size; i++)
            json_array_append_new(palette, json_sprintf("#%06x", (unsigned)art->palette[i]));
        json_object_set_new(json, "palette", palette);
    }
    return json;
}

static bool palette_read(const struct normalizer *normalizer, const json_t *colors, struct art *art,
                         const struct place *at)
{
    const struct palette *console = normalizer->tv->palette;
    if (colors && !value_array(colors, at, 0, SPRITE_PALETTE_SIZE, normalizer->diag))
        return false;
    for (size_t i = 0; i < json_array_size(colors); i++) {
        json_t *color =
            color_normalize(json_array_get(colors, i), console, AT_INDEX(at, i), normalizer->diag);
        if (!color)
            return false;
        const bool is_code = json_string_value(color)[0] != '#';
        art->palette[art->palette_size++] =
            is_code ? color_rgb(console, (int)rgb_read(color)) : rgb_read(color);
        json_decref(color);
    }
    return true;
}

static bool check_row(const json_t *value, int palette_size, const struct place *at,
                      struct diag *diag)
{
    const char *row;
    if (!value_text(value, at, &row, diag))
        return false;
    if (json_string_length(value) > MAX_PNG_SIDE)
        return diag_error(diag, at, "the row has %zu pixels, but the limit is %d",
                          json_string_length(value), MAX_PNG_SIDE);
    for (int x = 0; row[x]; x++)
        if (row[x] != PIXEL_CLEAR && row[x] != PIXEL_BODY &&
            !memchr(ART_DIGITS, tolower((unsigned char)row[x]), (size_t)palette_size)) {
            diag_error(diag, at, "character %d is not a pixel", x + 1);
            return diag_hint(diag, "use \".\" for clear, \"#\" for the body's colour, or a hex "
                                   "digit that indexes \"palette\"");
        }
    return true;
}

static bool read_inline(const struct normalizer *normalizer, const json_t *value, struct art *art,
                        const struct place *at)
{
    const json_t *rows = member_given(value, "pixels");
    const struct place *rows_at = AT_KEY(at, "pixels");
    struct diag *diag = normalizer->diag;
    if (!rows) {
        diag_error(diag, at, "found no picture");
        return diag_hint(diag, "name a file with \"png\", or give rows of \"pixels\"");
    }
    if (!value_array(rows, rows_at, 1, MAX_PNG_SIDE, diag) ||
        !palette_read(normalizer, member_given(value, "palette"), art, AT_KEY(at, "palette")))
        return false;
    for (size_t y = 0; y < json_array_size(rows); y++)
        if (!check_row(json_array_get(rows, y), art->palette_size, AT_INDEX(rows_at, y), diag))
            return false;
    rows_read(rows, art);
    return art->width > 0 || diag_error(diag, rows_at, "every row is empty");
}

static bool read_png(struct normalizer *normalizer, const json_t *name, enum art_use use,
                     struct art *art, const struct place *at)
{
    const char *path = normalizer_path(normalizer, name, at);
    struct image image;
    if (!path || !image_read(path, &image, normalizer->diag))
        return false;
    if (use == ART_FIGURE)
        art_clear_background(&image, at, normalizer->diag);
    const int lost = art_import_colors(&image, normalizer->tv->palette, art);
    if (lost > 0 && (use != ART_FIGURE || normalizer->target->sprites_have_palettes))
        diag_warn(normalizer->diag, at,
                  "the picture needs %d of the console's colours; the %d most used are kept",
                  SPRITE_PALETTE_SIZE + lost, SPRITE_PALETTE_SIZE);
    image_free(&image);
    return true;
}

static bool crop(struct art *art, const struct place *at, struct diag *diag)
{
    struct extent lit = {art->width, art->height, 0, 0};
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            if (art_pixel(art, x, y) != PIXEL_CLEAR)
                lit = (struct extent){int_min(lit.left, x), int_min(lit.top, y),
                                      int_max(lit.right, x + 1), y + 1};
    if (lit.bottom == 0) {
        diag_error(diag, at, "every pixel is transparent");
        return diag_hint(diag, "a pixel counts if it is at least half opaque");
    }
    const int width = lit.right - lit.left;
    for (int y = lit.top; y < lit.bottom; y++)
        memmove(art->pixels + (y - lit.top) * width, art->pixels + y * art->width + lit.left,
                (size_t)width);
    art->width = width;
    art->height = lit.bottom - lit.top;
    return true;
}

static bool is_enlarged_by(const struct art *art, int factor)
{
    bool is_enlarged = art->width % factor == 0 && art->height % factor == 0;
    for (int y = 0; is_enlarged && y < art->height; y++)
        for (int x = 0; is_enlarged && x < art->width; x++)
            is_enlarged = art_pixel(art, x, y) == art_pixel(art, x - x % factor, y - y % factor);
    return is_enlarged;
}

static bool is_solid(const struct art *art)
{
    for (int i = 1; i < art->width * art->height; i++)
        if (art->pixels[i] != art->pixels[0])
            return false;
    return true;
}

void art_take_true_size(struct art *art)
{
    /* A solid block shows no pixels of a smaller picture, so its size is what was meant. */
    if (is_solid(art))
        return;
    int factor = int_min(art->width, art->height) / LEAST_TRUE_SIDE;
    while (factor > 1 && !is_enlarged_by(art, factor))
        factor--;
    if (factor <= 1)
        return;
    const struct art enlarged = *art;
    art->width /= factor;
    art->height /= factor;
    for (int y = 0; y < art->height; y++)
        for (int x = 0; x < art->width; x++)
            art->pixels[y * art->width + x] = art_pixel(&enlarged, x * factor, y * factor);
}

void art_remove_colors(struct art *art)
{
    for (int i = 0; i < art->width * art->height; i++)
        if (art->pixels[i] != PIXEL_CLEAR)
            art->pixels[i] = PIXEL_BODY;
    art->palette_size = 0;
}

json_t *art_normalize(struct normalizer *normalizer, const json_t *value, enum art_use use,
                      const struct place *at)
{
    const json_t *name = member_given(value, "png");
    struct art art = {0};
    json_t *given = members_given(value);
    const bool ok = value_known_keys(value, at, ALL_KEYS, normalizer->diag) &&
                    (!name || value_known_keys(given, at, FILE_KEYS, normalizer->diag)) &&
                    (name ? read_png(normalizer, name, use, &art, AT_KEY(at, "png"))
                          : read_inline(normalizer, value, &art, at)) &&
                    (use != ART_FIGURE || crop(&art, at, normalizer->diag));
    json_t *json = ok ? art_to_json(&art) : NULL;
    json_decref(given);
    art_free(&art);
    return json;
}
