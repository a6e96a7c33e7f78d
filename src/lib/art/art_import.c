#include "lib/art/art_import.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/target/color.h"

enum { MOST_TALLIED = 256 }; /* no console has more colours */

enum { MAGENTA = 0xff00ff };

struct tally {
    int count;
    uint32_t rgb[MOST_TALLIED];
    int uses[MOST_TALLIED];
};

/* False if there is no room for another colour. */
static bool tally_add(struct tally *tally, uint32_t rgb)
{
    int i = 0;
    while (i < tally->count && tally->rgb[i] != rgb)
        i++;
    if (i == MOST_TALLIED)
        return false;
    tally->count += i == tally->count;
    tally->rgb[i] = rgb;
    tally->uses[i]++;
    return true;
}

/* Of equals, the first. */
static int tally_most_used(const struct tally *tally)
{
    int best = 0;
    for (int i = 1; i < tally->count; i++)
        if (tally->uses[i] > tally->uses[best])
            best = i;
    return best;
}

/* The colour that most of the border has. A corner counts twice, being on two sides. */
static uint32_t border_color(const struct image *image)
{
    struct tally tally = {0};
    const int width = image->width, height = image->height;
    for (int x = 0; x < width; x++) {
        tally_add(&tally, rgba_rgb(image->pixels[x]));
        tally_add(&tally, rgba_rgb(image->pixels[(height - 1) * width + x]));
    }
    for (int y = 0; y < height; y++) {
        tally_add(&tally, rgba_rgb(image->pixels[y * width]));
        tally_add(&tally, rgba_rgb(image->pixels[y * width + width - 1]));
    }
    return tally.rgb[tally_most_used(&tally)];
}

static struct tally tally_corners(const struct image *image)
{
    const int count = image->width * image->height;
    const int corners[] = {0, image->width - 1, count - image->width, count - 1};
    struct tally tally = {0};
    for (int i = 0; i < COUNT_OF(corners); i++)
        tally_add(&tally, rgba_rgb(image->pixels[corners[i]]));
    return tally;
}

/* Magenta, the usual key, in any corner; or the colour of three corners; or the border's. */
static uint32_t background_color(const struct image *image, const struct tally *corners)
{
    for (int i = 0; i < corners->count; i++)
        if (corners->rgb[i] == MAGENTA)
            return MAGENTA;
    const int best = tally_most_used(corners);
    return corners->uses[best] >= 3 ? corners->rgb[best] : border_color(image);
}

void art_clear_background(struct image *image, const struct place *at, struct diag *diag)
{
    const int count = image->width * image->height;
    bool one_color = true;
    for (int i = 0; i < count; i++) {
        if (!rgba_is_opaque(image->pixels[i]))
            return;
        one_color = one_color && rgba_rgb(image->pixels[i]) == rgba_rgb(image->pixels[0]);
    }
    if (one_color)
        return; /* a solid block */
    const struct tally corners = tally_corners(image);
    const uint32_t background = background_color(image, &corners);
    if (corners.count > 1 && background != MAGENTA)
        diag_warn(diag, at,
                  "the corners differ, so #%06x is a guess at the background; "
                  "leave a margin round the art, or make the background transparent",
                  (unsigned)background);
    for (int i = 0; i < count; i++)
        if (rgba_rgb(image->pixels[i]) == background)
            image->pixels[i].alpha = 0;
}

static void import_mask(const struct image *image, struct art *art)
{
    const int count = image->width * image->height;
    *art = (struct art){.width = image->width, .height = image->height};
    art->pixels = NEW_ARRAY(char, count);
    for (int i = 0; i < count; i++)
        art->pixels[i] = rgba_is_opaque(image->pixels[i]) ? PIXEL_BODY : PIXEL_CLEAR;
}

/* Snaps each colour to `console` if that is given. */
static struct tally tally_colors(const struct image *image, const struct palette *console)
{
    struct tally tally = {0};
    for (int i = 0; i < image->width * image->height; i++) {
        const uint32_t rgb = rgba_rgb(image->pixels[i]);
        if (rgba_is_opaque(image->pixels[i]) &&
            !tally_add(&tally, console ? color_rgb(console, color_nearest(console, rgb)) : rgb))
            break;
    }
    return tally;
}

int art_import_colors(const struct image *image, const struct palette *console, struct art *art)
{
    struct tally tally = tally_colors(image, NULL);
    if (tally.count > SPRITE_PALETTE_SIZE)
        tally = tally_colors(image, console);
    import_mask(image, art);
    while (art->palette_size < tally.count && art->palette_size < SPRITE_PALETTE_SIZE) {
        const int best = tally_most_used(&tally);
        art->palette[art->palette_size++] = tally.rgb[best];
        tally.uses[best] = 0;
    }
    const struct palette kept = {.count = art->palette_size, .code_step = 1, .rgb = art->palette};
    for (int i = 0; i < image->width * image->height; i++)
        if (art->pixels[i] != PIXEL_CLEAR)
            art->pixels[i] = ART_DIGITS[color_nearest(&kept, rgba_rgb(image->pixels[i]))];
    return tally.count - art->palette_size;
}
