#include "lib/coco3/tiles.h"

#include <stdlib.h>
#include <string.h>

#include "lib/art/art.h"
#include "lib/base/rng.h"

enum {
    STAR_PATCH = 56, /* the side of the square that holds one star */
    BRIGHT_STAR_ODDS = 4,
};

struct field_canvas {
    const struct scene *scene;
    uint8_t *codes;
};

struct shades {
    int light, plain, dark;
};

static json_t *style_or_art(struct normalizer *normalizer, const json_t *value,
                            const char *const *styles, const struct place *at)
{
    if (!json_is_string(value))
        return art_normalize(normalizer, value, ART_TILE, at);
    json_t *style = normalize_word(normalizer, value, styles, at);
    if (!style)
        diag_hint(normalizer->diag, "or give a picture: {\"png\": \"tile.png\"}");
    return style;
}

static json_t *background_rule(struct normalizer *normalizer, const json_t *value,
                               const struct place *at)
{
    return style_or_art(normalizer, value, (const char *const[]){"stars", "flat", NULL}, at);
}

static json_t *pegs_rule(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    return style_or_art(normalizer, value, (const char *const[]){"bevel", "flat", NULL}, at);
}

json_t *tiles_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    static const struct key keys[] = {{"background", "\"stars\"", .rule = background_rule},
                                      {"pegs", "\"bevel\"", .rule = pegs_rule},
                                      {0}};
    return normalize_object(normalizer, value, NULL, keys, at);
}

static bool is_style(const json_t *json, const char *style)
{
    return json_is_string(json) && strcmp(json_string_value(json), style) == 0;
}

static void plot(const struct field_canvas *canvas, int x, int y, int code)
{
    const struct field *field = &canvas->scene->field;
    if (x < field->width && y < field->height)
        canvas->codes[y * field->width + x] = (uint8_t)code;
}

static struct shades shades_of(const struct scene *scene, int code)
{
    const struct palette *palette = scene->tv->palette;
    const int dark = color_dark(palette, code);
    return (struct shades){color_light(palette, code), code,
                           dark == scene->background ? code : dark};
}

/* In the first peg colour's shades, which take no more of the palette. */
static void paint_stars(const struct field_canvas *canvas)
{
    const struct scene *scene = canvas->scene;
    const struct shades shades = shades_of(scene, scene->peg_colors.codes[0]);
    const int cell = scene->field.cell;
    struct rng rng = rng_start(0, 0); /* the sky does not change with the seed */
    for (int top = 0; top < scene->field.height; top += STAR_PATCH)
        for (int left = 0; left < scene->field.width; left += STAR_PATCH) {
            /* At one of a few places in its tile, so that the tiles stay few. */
            const int x = left + cell * rng_below(&rng, STAR_PATCH / cell) + 2;
            const int y = top + cell * rng_below(&rng, STAR_PATCH / cell) + 2;
            const int nudge = 3 * rng_below(&rng, 2);
            const bool bright = rng_below(&rng, BRIGHT_STAR_ODDS) == 0;
            plot(canvas, x + nudge, y + nudge, bright ? shades.light : shades.plain);
        }
}

/* A picture that repeats across the field, from its top left. */
struct wallpaper {
    struct art art;
    int inks[SPRITE_PALETTE_SIZE];
};

static struct wallpaper wallpaper_read(const json_t *json, const struct palette *palette)
{
    struct wallpaper wallpaper = {0};
    art_read(json, &wallpaper.art);
    for (int i = 0; i < wallpaper.art.palette_size; i++)
        wallpaper.inks[i] = color_nearest(palette, wallpaper.art.palette[i]);
    return wallpaper;
}

static void plot_wallpaper(const struct field_canvas *canvas, const struct wallpaper *wallpaper,
                           int x, int y, int own_color)
{
    const char pixel =
        art_pixel(&wallpaper->art, x % wallpaper->art.width, y % wallpaper->art.height);
    if (pixel == PIXEL_BODY)
        plot(canvas, x, y, own_color);
    else if (pixel != PIXEL_CLEAR)
        plot(canvas, x, y, wallpaper->inks[sprite_ink_index(pixel)]);
}

static void paint_background(const struct field_canvas *canvas, const json_t *json)
{
    const struct scene *scene = canvas->scene;
    memset(canvas->codes, scene->background, (size_t)(scene->field.width * scene->field.height));
    if (is_style(json, "stars"))
        paint_stars(canvas);
    if (!json_is_object(json))
        return;
    struct wallpaper wallpaper = wallpaper_read(json, scene->tv->palette);
    for (int y = 0; y < scene->field.height; y++)
        for (int x = 0; x < scene->field.width; x++)
            plot_wallpaper(canvas, &wallpaper, x, y, scene->background);
    art_free(&wallpaper.art);
}

static bool is_solid(const struct scene *scene, int x, int y)
{
    const struct field *field = &scene->field;
    return x >= 0 && y >= 0 && x < field->width && y < field->height &&
           cell_is_drawn(&scene->pegs, x / field->cell, y / field->cell);
}

/* Lit from the top left. Neighbouring pegs are one solid, with one rim. */
static int bevel_at(const struct scene *scene, const struct shades *shades, int x, int y)
{
    const bool lit = !is_solid(scene, x - 1, y) || !is_solid(scene, x, y - 1);
    const bool shaded = !is_solid(scene, x + 1, y) || !is_solid(scene, x, y + 1);
    return lit == shaded ? shades->plain : lit ? shades->light : shades->dark;
}

static void paint_pegs(const struct field_canvas *canvas, const json_t *json)
{
    const struct scene *scene = canvas->scene;
    const bool has_art = json_is_object(json), bevelled = is_style(json, "bevel");
    struct wallpaper wallpaper =
        has_art ? wallpaper_read(json, scene->tv->palette) : (struct wallpaper){0};
    for (int y = 0; y < scene->field.height; y++) {
        const struct shades shades =
            shades_of(scene, scene_peg_color(scene, y / scene->field.cell));
        for (int x = 0; x < scene->field.width; x++) {
            if (is_solid(scene, x, y) && has_art)
                plot_wallpaper(canvas, &wallpaper, x, y, shades.plain);
            else if (is_solid(scene, x, y))
                plot(canvas, x, y, bevelled ? bevel_at(scene, &shades, x, y) : shades.plain);
        }
    }
    art_free(&wallpaper.art);
}

void tiles_paint(const struct scene *scene, uint8_t *codes)
{
    const struct field_canvas canvas = {scene, codes};
    const json_t *tiles = json_object_get(scene->json, "tiles");
    paint_background(&canvas, json_object_get(tiles, "background"));
    paint_pegs(&canvas, json_object_get(tiles, "pegs"));
}
