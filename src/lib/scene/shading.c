#include "lib/scene/shading.h"

#include <string.h>

#include "lib/base/numbers.h"
#include "lib/json/value.h"

/* A code is a hue in its high four bits, and twice a luminance of 0 to 7 in its low ones. */
enum { HUE_MASK = 0xF0, BRIGHTEST = 7, HIGHLIGHT = 2, LIT_LEVELS = 5 };

/* Tall bodies are lit alike, so that they share their shades: a kernel has room for few. */
enum { TALL_BODY_ROWS = 12, TALL_SPAN = 16 };

json_t *shading_normalize(struct normalizer *normalizer, const json_t *value,
                          const struct place *at)
{
    if (json_is_array(value))
        return normalize_colors(normalizer, value, at);
    bool is_lit;
    if (value_bool(value, at, &is_lit, normalizer->diag))
        return is_lit ? json_true() : json_null();
    diag_hint(normalizer->diag, "give true for light from above, or a list of colours");
    return NULL;
}

/* The palette's most used entry in rows [top, bottom), black aside, or -1. */
static int main_ink(const struct art *art, const struct palette *console, int top, int bottom)
{
    int uses[SPRITE_PALETTE_SIZE] = {0}, best = -1;
    for (int i = top * art->width; i < bottom * art->width; i++)
        if (art->pixels[i] != PIXEL_CLEAR && art->pixels[i] != PIXEL_BODY)
            uses[sprite_ink_index(art->pixels[i])]++;
    for (int ink = 0; ink < art->palette_size; ink++)
        if (uses[ink] > (best < 0 ? 0 : uses[best]) &&
            color_rgb(console, color_nearest(console, art->palette[ink])) != 0)
            best = ink;
    return best;
}

/* NULL if they are all of the colour `ink`. A row without one keeps that of the row above. */
static json_t *row_colors(const struct art *art, const struct palette *console, int ink)
{
    const int main_code = color_nearest(console, art->palette[ink]);
    json_t *colors = json_array();
    bool differ = false;
    for (int y = 0; y < art->height; y++) {
        const int own = main_ink(art, console, y, y + 1);
        ink = own < 0 ? ink : own;
        differ = differ || color_nearest(console, art->palette[ink]) != main_code;
        json_array_append_new(colors, color_rgb_to_json(art->palette[ink]));
    }
    return normalized(colors, differ);
}

/* A key that may count on the small kernel's size or gap, unless the scene leaves that anyway. */
static const char *key_against_shading(const struct normalizer *normalizer)
{
    const json_t *given = normalizer->given;
    const char *rom = json_string_value(json_object_get(given, "rom"));
    if (!normalizer_kernel(normalizer)->has_one_body_color || kernel_key_for_full(given))
        return NULL;
    return rom && strpbrk(rom, "4")                          ? "rom"
           : member_given(given, "max_bytes")                ? "max_bytes"
           : json_array_size(json_object_get(given, "cues")) ? "cues"
                                                             : NULL;
}

static bool colors_a_drop(const json_t *scene)
{
    const json_t *drop;
    size_t i;
    json_array_foreach (json_object_get(scene, "drops"), i, drop)
        if (member_given(drop, "color"))
            return true;
    return false;
}

void shading_take_from_art(struct normalizer *normalizer, const struct art *art,
                           const json_t *given, json_t *body, const struct place *at)
{
    const struct palette *console = normalizer->tv->palette;
    const int ink = main_ink(art, console, 0, art->height);
    if (ink < 0 || member_given(given, "color"))
        return;
    json_object_set_new(body, "color", color_rgb_to_json(art->palette[ink]));
    if (member_given(given, "shading") || colors_a_drop(normalizer->given))
        return;
    json_t *rows = row_colors(art, console, ink);
    const char *key = key_against_shading(normalizer);
    if (rows && key)
        diag_warn(normalizer->diag, at,
                  "the art has only its main colour, as a colour for each row takes the full "
                  "kernel, and \"%s\" may not allow for that; \"playfield\": \"full\" asks for it",
                  key);
    else if (rows)
        json_object_set(body, "shading", rows);
    json_decref(rows);
}

static int frame_height(const struct sprite *sprite, int frame)
{
    return sprite->extents[frame].bottom - sprite->extents[frame].top;
}

int shading_span(const struct shading *shading, const struct sprite *sprite, int frame)
{
    int span = frame_height(sprite, frame);
    for (int i = 0; shading->colors.count == 0 && i < sprite->frame_count; i++)
        span = int_max(span, frame_height(sprite, i));
    return shading->is_lit && span > TALL_BODY_ROWS ? int_max(span, TALL_SPAN) : span;
}

/* Which of `count` steps a row is at. The first and the last row are at the first and last step. */
static int step_at(int row, int span, int count)
{
    if (count <= span)
        return (2 * row + 1) * count / (2 * span);
    return span == 1 ? 0 : (int)round_div(row * (count - 1), span - 1);
}

int shading_color(const struct shading *shading, int launch, int row, int span)
{
    if (shading->colors.count > 0)
        return shading->colors.codes[step_at(row, span, shading->colors.count)];
    if (!shading->is_lit)
        return launch;
    const int own = (launch & ~HUE_MASK) / 2, top = int_min(own + HIGHLIGHT, BRIGHTEST);
    const int level = int_max(top - step_at(row, span, LIT_LEVELS), int_min(own, 1));
    return (launch & HUE_MASK) | 2 * level;
}

int shading_row_color(const struct shading *shading, const struct sprite *sprite, int frame, int y,
                      int launch)
{
    const struct extent *lit = &sprite->extents[frame];
    if (shading_is_flat(shading) || y < lit->top || y >= lit->bottom)
        return launch;
    return shading_color(shading, launch, y - lit->top, shading_span(shading, sprite, frame));
}
