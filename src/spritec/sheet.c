#include "spritec/sheet.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/jsontext.h"
#include "lib/json/value.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "lib/target/color.h"

static void make_label(const char *text, int length, char *name)
{
    snprintf(name, LONGEST_SPRITE_NAME + 1, "%s%.*s",
             isalpha((unsigned char)*text) ? "" : "sprite_", length, text);
    for (; *name; name++)
        if (!isalnum((unsigned char)*name))
            *name = '_';
}

static void name_after_file(const char *path, char *name)
{
    const char *base = path ? path + path_folder_length(path) : "sprite";
    const char *dot = strrchr(base, '.');
    make_label(base, (int)(dot && dot != base ? (size_t)(dot - base) : strlen(base)), name);
}

static bool read_pair(const json_t *value, const struct place *at, int least, struct xy *pair,
                      struct diag *diag)
{
    return value_array(value, at, 2, 2, diag) &&
           value_int(json_array_get(value, 0), AT_INDEX(at, 0), least, MAX_PNG_SIDE, &pair->x,
                     diag) &&
           value_int(json_array_get(value, 1), AT_INDEX(at, 1), least, MAX_PNG_SIDE, &pair->y,
                     diag);
}

static bool read_hotspot(const json_t *object, const struct place *at, struct xy *hotspot,
                         struct diag *diag)
{
    const json_t *value = member_given(object, "hotspot");
    if (!value_is_word(value, "centre") && !value_is_word(value, "center"))
        return !value || read_pair(value, AT_KEY(at, "hotspot"), 0, hotspot, diag);
    hotspot->x = AT_CENTRE;
    return true;
}

static bool read_key(const json_t *value, struct color_key *key, struct diag *diag)
{
    uint32_t rgb;
    *key = (struct color_key){NO_KEY, NO_KEY};
    if (color_parse_rgb(json_string_value(value), &rgb))
        key->rgb = (int32_t)rgb;
    else if (!value_int(value, NULL, 0, UINT8_MAX, &key->index, diag))
        return value_mismatch(value, AT_KEY(NULL, "transparent"),
                              "an index from 0 to 255, or a colour such as \"#ff00ff\"", diag);
    return true;
}

bool sheet_settings_read(const json_t *object, struct sheet_settings *settings, struct diag *diag)
{
    const json_t *key = member_given(object, "transparent"), *grid = member_given(object, "grid");
    return (!key || read_key(key, &settings->key, diag)) &&
           (!grid || read_pair(grid, AT_KEY(NULL, "grid"), 1, &settings->grid, diag)) &&
           read_hotspot(object, NULL, &settings->hotspot, diag);
}

bool sheet_is_clear(const struct sprite_sheet *sheet, int x, int y)
{
    const struct image *image = &sheet->image;
    const int i = y * image->width + x;
    return !rgba_is_opaque(image->pixels[i]) ||
           (int32_t)rgba_rgb(image->pixels[i]) == sheet->key.rgb ||
           (image->indexes && image->indexes[i] == sheet->key.index);
}

static bool is_empty(const struct sprite_sheet *sheet, const struct sheet_sprite *sprite)
{
    for (int y = 0; y < sprite->size.y; y++)
        for (int x = 0; x < sprite->size.x; x++)
            if (!sheet_is_clear(sheet, sprite->corner.x + x, sprite->corner.y + y))
                return false;
    return true;
}

static bool add_sprite(struct sprite_sheet *sheet, struct sheet_sprite sprite, struct diag *diag)
{
    if (sprite.hotspot.x == AT_CENTRE)
        sprite.hotspot = (struct xy){sprite.size.x / 2, sprite.size.y / 2};
    if (sprite.corner.x + sprite.size.x > sheet->image.width ||
        sprite.corner.y + sprite.size.y > sheet->image.height)
        return diag_error_in(diag, sheet->path, 0, 0,
                             "%s, of %dx%d at (%d, %d), leaves the picture's %dx%d pixels",
                             sprite.name, sprite.size.x, sprite.size.y, sprite.corner.x,
                             sprite.corner.y, sheet->image.width, sheet->image.height);
    if (sprite.hotspot.x >= sprite.size.x || sprite.hotspot.y >= sprite.size.y) {
        diag_error_in(diag, sheet->path, 0, 0,
                      "the hotspot (%d, %d) lies outside the %dx%d pixels of %s", sprite.hotspot.x,
                      sprite.hotspot.y, sprite.size.x, sprite.size.y, sprite.name);
        return diag_hint(diag, "count it from the sprite's own top left");
    }
    if (sheet->count == MAX_SHEET_SPRITES)
        return diag_error_in(diag, sheet->path, 0, 0, "it has more sprites than the limit of %d",
                             MAX_SHEET_SPRITES);
    sheet->sprites[sheet->count++] = sprite;
    return true;
}

/* Cells count from 0, row by row. Without a grid the whole picture is the one cell. */
static struct sheet_sprite cell_of(const struct sprite_sheet *sheet,
                                   const struct sheet_settings *settings, int cell)
{
    const struct xy size =
        settings->grid.x ? settings->grid : (struct xy){sheet->image.width, sheet->image.height};
    const int across = sheet->image.width >= size.x ? sheet->image.width / size.x : 1;
    struct sheet_sprite sprite = {
        "", {cell % across * size.x, cell / across * size.y}, size, settings->hotspot};
    char base[LONGEST_SPRITE_NAME + 1];
    name_after_file(sheet->path, base);
    if (settings->grid.x)
        snprintf(sprite.name, sizeof sprite.name, "%.50s_%d", base, cell);
    else
        strcpy(sprite.name, base);
    return sprite;
}

static bool add_cells(struct sprite_sheet *sheet, const struct sheet_settings *settings,
                      struct diag *diag)
{
    const struct image *image = &sheet->image;
    const struct xy grid = settings->grid;
    if (!grid.x)
        return add_sprite(sheet, cell_of(sheet, settings, 0), diag);
    if (image->width % grid.x || image->height % grid.y) {
        diag_error_in(diag, sheet->path, 0, 0,
                      "its %dx%d pixels are no whole number of %dx%d cells", image->width,
                      image->height, grid.x, grid.y);
        return diag_hint(diag, "crop it, or list the sprites' rectangles in a sheet's file");
    }
    for (int cell = 0; cell < image->width / grid.x * (image->height / grid.y); cell++) {
        const struct sheet_sprite sprite = cell_of(sheet, settings, cell);
        if (!is_empty(sheet, &sprite) && !add_sprite(sheet, sprite, diag))
            return false;
    }
    return sheet->count > 0 || diag_error_in(diag, sheet->path, 0, 0, "every cell is empty");
}

static bool add_listed(struct sprite_sheet *sheet, const struct sheet_settings *settings,
                       const json_t *item, int index, struct diag *diag)
{
    static const char *const keys[] = {"name", "cell", "at", "size", "hotspot", NULL};
    const struct place *at = AT_ITEM("sprites", index);
    const json_t *corner = member_given(item, "at"), *size = member_given(item, "size");
    const char *name;
    int cell = settings->grid.x ? index : 0;
    if (!value_known_keys(item, at, keys, diag) ||
        !value_text(json_object_get(item, "name"), AT_KEY(at, "name"), &name, diag) ||
        !optional_int(item, at, "cell", 0, MAX_PNG_SIDE * MAX_PNG_SIDE, &cell, diag))
        return false;
    if (!settings->grid.x && !(corner && size)) {
        diag_error(diag, at, "nothing says where \"%s\" is in the picture", name);
        return diag_hint(diag, "give it \"at\" and \"size\", or give the sheet a \"grid\"");
    }
    struct sheet_sprite sprite = cell_of(sheet, settings, cell);
    make_label(name, LONGEST_SPRITE_NAME, sprite.name);
    if ((corner && !read_pair(corner, AT_KEY(at, "at"), 0, &sprite.corner, diag)) ||
        (size && !read_pair(size, AT_KEY(at, "size"), 1, &sprite.size, diag)) ||
        !read_hotspot(item, at, &sprite.hotspot, diag) || !add_sprite(sheet, sprite, diag))
        return false;
    if (is_empty(sheet, &sprite))
        diag_warn(diag, at, "\"%s\", of %dx%d at (%d, %d), is all transparent", name, sprite.size.x,
                  sprite.size.y, sprite.corner.x, sprite.corner.y);
    return true;
}

static bool has_color(const struct image *image, int32_t rgb)
{
    for (int i = 0; i < image->width * image->height; i++)
        if ((int32_t)rgba_rgb(image->pixels[i]) == rgb)
            return true;
    return false;
}

/* A key that matches nothing leaves a box around every sprite. */
static void warn_of_idle_key(const struct sprite_sheet *sheet, struct diag *diag)
{
    const unsigned corner = rgba_rgb(sheet->image.pixels[0]);
    if (sheet->key.index != NO_KEY && !sheet->image.indexes)
        diag_warn_in(diag, sheet->path, 0, 0,
                     "it is not indexed, so the transparent index %d means nothing; give a colour, "
                     "such as its top left pixel's \"#%06x\"",
                     sheet->key.index, corner);
    if (sheet->key.rgb != NO_KEY && !has_color(&sheet->image, sheet->key.rgb))
        diag_warn_in(diag, sheet->path, 0, 0,
                     "no pixel has the transparent colour \"#%06x\"; the top left one is \"#%06x\"",
                     (unsigned)sheet->key.rgb, corner);
}

static bool cut_picture(struct sprite_sheet *sheet, const struct sheet_settings *settings,
                        const json_t *list, struct diag *diag)
{
    if (!image_read(sheet->path, &sheet->image, diag))
        return false;
    sheet->key = settings->key;
    warn_of_idle_key(sheet, diag);
    if (!list)
        return add_cells(sheet, settings, diag);
    bool ok = value_array(list, AT_KEY(NULL, "sprites"), 1, MAX_SHEET_SPRITES, diag);
    for (int i = 0; ok && i < (int)json_array_size(list); i++)
        ok = add_listed(sheet, settings, json_array_get(list, (size_t)i), i, diag);
    return ok;
}

static bool read_file_of_sheet(const char *path, struct sheet_settings *settings,
                               struct sprite_sheet *sheet, struct diag *diag)
{
    static const char *const keys[] = {"png", "transparent", "grid", "hotspot", "sprites", NULL};
    struct buffer text = {0};
    const char *png;
    json_t *json = file_read_text(path, MAX_SHEET_BYTES, &text, diag)
                       ? jsontext_parse(&text, path, diag)
                       : NULL;
    struct diag outer = *diag;
    snprintf(diag->file, sizeof diag->file, "%s", path);
    bool ok = json && value_known_keys(json, NULL, keys, diag) &&
              sheet_settings_read(json, settings, diag) &&
              value_text(json_object_get(json, "png"), AT_KEY(NULL, "png"), &png, diag);
    if (ok)
        sheet->path = memory_format("%.*s%s", path_is_absolute(png) ? 0 : path_folder_length(path),
                                    path, png);
    ok = ok && cut_picture(sheet, settings, member_given(json, "sprites"), diag);
    memcpy(diag->file, outer.file, sizeof diag->file);
    json_decref(json);
    buffer_free(&text);
    return ok;
}

bool sheet_read(const char *path, struct sheet_settings settings, struct sprite_sheet *sheet,
                struct diag *diag)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    *sheet = (struct sprite_sheet){.sprites = NEW_ARRAY(struct sheet_sprite, MAX_SHEET_SPRITES)};
    if (extension && strcasecmp(extension, ".json") == 0)
        return read_file_of_sheet(path, &settings, sheet, diag);
    sheet->path = path ? memory_format("%s", path) : NULL;
    return cut_picture(sheet, &settings, NULL, diag);
}

void sheet_free(struct sprite_sheet *sheet)
{
    image_free(&sheet->image);
    free(sheet->sprites);
    free(sheet->path);
}
