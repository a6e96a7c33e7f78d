#include "spritec/sprite_pixels.h"

#include <string.h>

enum { CLEAR = -1 };

/* The pixel's index in an indexed picture, else its 0xRRGGBB, or CLEAR. */
static int32_t value_at(const struct sprite_sheet *sheet, const struct sheet_sprite *area, int i)
{
    const struct image *image = &sheet->image;
    const int x = area->corner.x + i % area->size.x, y = area->corner.y + i / area->size.x;
    if (sheet_is_clear(sheet, x, y))
        return CLEAR;
    return image->indexes ? image->indexes[y * image->width + x]
                          : (int32_t)rgba_rgb(image->pixels[y * image->width + x]);
}

static bool take_indexes(const struct sprite_sheet *sheet, const struct sheet_sprite *area,
                         uint8_t *pixels, struct diag *diag)
{
    for (int i = 0; i < area->size.x * area->size.y; i++) {
        const int index = value_at(sheet, area, i);
        if (index >= STENCIL_COLORS) {
            diag_error_in(diag, sheet->path, 0, 0,
                          "pixel (%d, %d) has index %d, but the screen has %d colours, 0 to %d",
                          area->corner.x + i % area->size.x, area->corner.y + i / area->size.x,
                          index, STENCIL_COLORS, STENCIL_COLORS - 1);
            return diag_hint(diag,
                             "use only the palette's first %d entries, or give --transparent %d if "
                             "that one is the background",
                             STENCIL_COLORS, index);
        }
        pixels[i] = index == CLEAR ? STENCIL_CLEAR : (uint8_t)index;
    }
    return true;
}

static int count_colors(const struct sprite_sheet *sheet, const struct sheet_sprite *area)
{
    int count = 0;
    for (int i = 0; i < area->size.x * area->size.y; i++) {
        const int32_t rgb = value_at(sheet, area, i);
        bool is_new = rgb != CLEAR;
        for (int earlier = i - 1; is_new && earlier >= 0; earlier--)
            is_new = value_at(sheet, area, earlier) != rgb;
        count += is_new;
    }
    return count;
}

static bool match_colors(const struct sprite_sheet *sheet, const struct sheet_sprite *area,
                         struct screen_colors *colors, uint8_t *pixels, struct diag *diag)
{
    const int count = count_colors(sheet, area);
    if (count > STENCIL_COLORS) {
        diag_error_in(diag, sheet->path, 0, 0, "too many colours: it has %d, but the screen has %d",
                      count, STENCIL_COLORS);
        return diag_hint(diag, "reduce them in your editor, and draw without anti-aliasing");
    }
    for (int i = 0; i < area->size.x * area->size.y; i++) {
        const int32_t rgb = value_at(sheet, area, i);
        const int index = rgb == CLEAR ? STENCIL_CLEAR : screen_colors_index(colors, (uint32_t)rgb);
        if (index == NO_INDEX) {
            diag_error_in(
                diag, sheet->path, 0, 0,
                "too many colours: with the sprites before it, it has more than the screen's %d",
                STENCIL_COLORS);
            return diag_hint(diag, "give --palette, and each colour becomes the nearest there");
        }
        pixels[i] = (uint8_t)index;
    }
    return true;
}

bool sprite_pixels_cut(const struct sprite_sheet *sheet, int index, struct screen_colors *colors,
                       struct sprite_pixels *sprite, struct diag *diag)
{
    const struct sheet_sprite *area = &sheet->sprites[index];
    if (area->size.x > STENCIL_MOST_WIDTH || area->size.y > STENCIL_MOST_ROWS) {
        diag_error_in(diag, sheet->path, 0, 0,
                      "too large: it is %dx%d pixels, but a sprite is at most %dx%d", area->size.x,
                      area->size.y, STENCIL_MOST_WIDTH, STENCIL_MOST_ROWS);
        return diag_hint(diag, "crop it, or cut it into several sprites with --grid");
    }
    strcpy(sprite->name, area->name);
    sprite->width = area->size.x;
    sprite->height = area->size.y;
    sprite->hotspot = area->hotspot;
    return sheet->image.indexes ? take_indexes(sheet, area, sprite->pixels, diag)
                                : match_colors(sheet, area, colors, sprite->pixels, diag);
}
