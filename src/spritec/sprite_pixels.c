#include "spritec/sprite_pixels.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "lib/art/png_file.h"
#include "lib/os/path.h"

static void name_after(const char *path, char *name)
{
    const char *base = path + path_folder_length(path);
    const char *dot = strrchr(base, '.');
    int length = (int)(dot && dot != base ? (size_t)(dot - base) : strlen(base));

    snprintf(name, LONGEST_SPRITE_NAME + 1, "%s%.*s",
             isalpha((unsigned char)*base) ? "" : "sprite_", length, base);
    for (; *name; name++)
        if (!isalnum((unsigned char)*name))
            *name = '_';
}

static bool take_indexes(const struct image *image, const char *path, int clear_index,
                         struct sprite_pixels *sprite, struct diag *diag)
{
    for (int i = 0; i < image->width * image->height; i++) {
        int index = image->indexes[i];
        bool clear = index == clear_index || !rgba_is_opaque(image->pixels[i]);

        if (!clear && index >= STENCIL_COLORS) {
            diag_error_in(diag, path, 0, 0,
                          "pixel (%d, %d) has index %d, but the screen has %d colours, 0 to %d",
                          i % image->width, i / image->width, index, STENCIL_COLORS,
                          STENCIL_COLORS - 1);
            return diag_hint(diag,
                             "use only the palette's first %d entries, or give --transparent %d if "
                             "that one is the background",
                             STENCIL_COLORS, index);
        }
        sprite->pixels[i] = clear ? STENCIL_CLEAR : (uint8_t)index;
    }
    return true;
}

static int count_colors(const struct image *image)
{
    int count = 0;

    for (int i = 0; i < image->width * image->height; i++) {
        bool is_new = rgba_is_opaque(image->pixels[i]);
        for (int earlier = i - 1; is_new && earlier >= 0; earlier--)
            is_new = !rgba_is_opaque(image->pixels[earlier]) ||
                     rgba_rgb(image->pixels[earlier]) != rgba_rgb(image->pixels[i]);
        count += is_new;
    }
    return count;
}

static bool match_colors(const struct image *image, const char *path, struct screen_colors *colors,
                         struct sprite_pixels *sprite, struct diag *diag)
{
    int count = count_colors(image);

    if (count > STENCIL_COLORS) {
        diag_error_in(diag, path, 0, 0, "too many colours: it has %d, but the screen has %d", count,
                      STENCIL_COLORS);
        return diag_hint(diag, "reduce them in your editor, and draw without anti-aliasing");
    }
    for (int i = 0; i < image->width * image->height; i++) {
        struct rgba color = image->pixels[i];
        int index =
            rgba_is_opaque(color) ? screen_colors_index(colors, rgba_rgb(color)) : STENCIL_CLEAR;

        if (index == NO_INDEX) {
            diag_error_in(
                diag, path, 0, 0,
                "too many colours: with the sprites before it, it has more than the screen's %d",
                STENCIL_COLORS);
            return diag_hint(diag, "give --palette, and each colour becomes the nearest there");
        }
        sprite->pixels[i] = (uint8_t)index;
    }
    return true;
}

static bool check_size(const struct image *image, const char *path, struct diag *diag)
{
    if (image->width <= STENCIL_MOST_WIDTH && image->height <= STENCIL_MOST_ROWS)
        return true;
    diag_error_in(diag, path, 0, 0, "too large: it is %dx%d pixels, but a sprite is at most %dx%d",
                  image->width, image->height, STENCIL_MOST_WIDTH, STENCIL_MOST_ROWS);
    return diag_hint(diag, "crop it, or cut it into several sprites");
}

bool cutout_read(const char *path, int clear_index, struct screen_colors *colors,
                 struct sprite_pixels *sprite, struct diag *diag)
{
    struct image image;

    if (!image_read(path, &image, diag))
        return false;
    name_after(path ? path : "sprite", sprite->name);
    sprite->width = image.width;
    sprite->height = image.height;

    bool ok = check_size(&image, path, diag) &&
              (image.indexes ? take_indexes(&image, path, clear_index, sprite, diag)
                             : match_colors(&image, path, colors, sprite, diag));
    image_free(&image);
    return ok;
}
