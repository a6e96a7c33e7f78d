#include "lib/art/sprite.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/target/color.h"

int sprite_measure(struct sprite *sprite)
{
    int first_empty = -1;
    free(sprite->extents);
    sprite->extents = NEW_ARRAY(struct extent, sprite->frame_count);
    for (int frame = sprite->frame_count - 1; frame >= 0; frame--) {
        struct extent lit = {sprite->cell, sprite->cell, 0, 0};
        for (int y = 0; y < sprite->cell; y++)
            for (int x = 0; x < sprite->cell; x++)
                if (sprite_pixel(sprite, frame, x, y) != PIXEL_CLEAR)
                    lit = (struct extent){int_min(lit.left, x), int_min(lit.top, y),
                                          int_max(lit.right, x + 1), y + 1};
        sprite->extents[frame] = lit;
        if (lit.bottom == 0)
            first_empty = frame;
    }
    return first_empty;
}

static bool read_palette(const json_t *json, const struct place *at, struct sprite *sprite,
                         struct diag *diag)
{
    if (json && !value_array(json, at, 0, SPRITE_PALETTE_SIZE, diag))
        return false;
    sprite->palette_size = (int)json_array_size(json);
    for (int i = 0; i < sprite->palette_size; i++) {
        const json_t *color = json_array_get(json, (size_t)i);
        if (!color_parse_rgb(json_string_value(color), &sprite->palette[i]))
            return value_mismatch(color, AT_INDEX(at, i), "a colour such as \"#ff8800\"", diag);
    }
    return true;
}

static bool read_row(const json_t *json, const struct place *at, const struct sprite *sprite,
                     char *pixels, struct diag *diag)
{
    const char *row;
    if (!value_text(json, at, &row, diag))
        return false;
    if ((int)strlen(row) != sprite->cell)
        return diag_error(diag, at, "the row has %zu pixels, but it should have %d", strlen(row),
                          sprite->cell);
    for (int x = 0; x < sprite->cell; x++) {
        pixels[x] = (char)tolower((unsigned char)row[x]);
        if (pixels[x] != PIXEL_CLEAR && pixels[x] != PIXEL_BODY &&
            !memchr("0123456789abcdef", pixels[x], (size_t)sprite->palette_size))
            return diag_error(diag, at,
                              "pixel %d should be a dot, # or an index into the sprite's palette "
                              "of %d colours",
                              x, sprite->palette_size);
    }
    return true;
}

static bool read_frames(const json_t *json, const struct place *at, struct sprite *sprite,
                        struct diag *diag)
{
    int cell = sprite->cell;
    if (!value_array(json, at, 1, sprite->angles, diag))
        return false;
    sprite->frame_count = (int)json_array_size(json);
    if (sprite->angles % sprite->frame_count != 0)
        return diag_error(diag, at, "%d frames do not divide a turn of %d angles",
                          sprite->frame_count, sprite->angles);
    sprite->pixels = NEW_ARRAY(char, sprite->frame_count *cell *cell);
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        const json_t *rows = json_array_get(json, (size_t)frame);
        if (!value_array(rows, AT_INDEX(at, frame), cell, cell, diag))
            return false;
        for (int y = 0; y < cell; y++)
            if (!read_row(json_array_get(rows, (size_t)y), AT_INDEX(AT_INDEX(at, frame), y), sprite,
                          sprite->pixels + (frame * cell + y) * cell, diag))
                return false;
    }
    int empty = sprite_measure(sprite);
    return empty < 0 || diag_error(diag, AT_INDEX(at, empty), "the frame has no lit pixel");
}

bool sprite_read(const json_t *json, const struct place *at, int cell, struct sprite *sprite,
                 struct diag *diag)
{
    const json_t *pivot = json_object_get(json, "pivot");
    const struct place *at_pivot = AT_KEY(at, "pivot");
    int32_t x, y;
    *sprite = (struct sprite){.cell = cell};
    if (!value_object(json, at, diag) || !value_array(pivot, at_pivot, 2, 2, diag) ||
        !value_hundredths(json_array_get(pivot, 0), AT_INDEX(at_pivot, 0), 0, cell, &x, diag) ||
        !value_hundredths(json_array_get(pivot, 1), AT_INDEX(at_pivot, 1), 0, cell, &y, diag))
        return false;
    sprite->pivot_x = x;
    sprite->pivot_y = y;
    return member_int(json, at, "angles", 1, MAX_ANGLES, &sprite->angles, diag) &&
           read_palette(json_object_get(json, "palette"), AT_KEY(at, "palette"), sprite, diag) &&
           read_frames(json_object_get(json, "frames"), AT_KEY(at, "frames"), sprite, diag);
}

json_t *sprite_to_json(const struct sprite *sprite)
{
    json_t *frames = json_array(), *palette = sprite->palette_size ? json_array() : NULL;
    const char *row = sprite->pixels;
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        json_t *rows = json_array();
        for (int y = 0; y < sprite->cell; y++, row += sprite->cell)
            json_array_append_new(rows, json_stringn(row, (size_t)sprite->cell));
        json_array_append_new(frames, rows);
    }
    for (int i = 0; i < sprite->palette_size; i++)
        json_array_append_new(palette, color_rgb_to_json(sprite->palette[i]));
    return json_pack("{s[oo] si so so*}", "pivot", hundredths_to_json(sprite->pivot_x),
                     hundredths_to_json(sprite->pivot_y), "angles", sprite->angles, "frames",
                     frames, "palette", palette);
}

void sprite_free(struct sprite *sprite)
{
    free(sprite->pixels);
    free(sprite->extents);
    *sprite = (struct sprite){0};
}
