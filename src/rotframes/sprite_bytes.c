#include "rotframes/sprite_bytes.h"

#include <string.h>

#include "lib/base/numbers.h"

enum { SPARE_NUMBERS = 8 }; /* of each body */
enum { MOST_ROWS = 16, COLOR_CODES = 256, SHADE_LEVELS = 5, SHADE_MARGIN = 22, DIMMING_CODE = 60 };
enum { LANE_BLANK_ROWS = 8 }; /* five, and a share of the gaps at the ends of pages */

/* By a shade's rows and its launch's colour. Flat ones overlap, so they all count as of 0 rows. */
typedef bool stored_shades[MOST_ROWS + 1][COLOR_CODES];

static bool repeats_earlier_frame(const struct sprite *sprite, int frame)
{
    const size_t area = (size_t)(sprite->cell * sprite->cell);
    for (int earlier = 0; earlier < frame; earlier++)
        if (memcmp(sprite->pixels + earlier * area, sprite->pixels + frame * area, area) == 0)
            return true;
    return false;
}

static int tallest_frame(const struct sprite *sprite)
{
    int rows = 0;
    for (const struct extent *lit = sprite->extents; lit < sprite->extents + sprite->frame_count;
         lit++)
        rows = int_max(rows, lit->bottom - lit->top);
    return rows;
}

/* Two lanes have a byte for each row, and pad every frame to one height. */
static int pixel_bytes(const struct kernel *kernel, const struct sprite *sprite)
{
    const int lane_bytes = tallest_frame(sprite) + LANE_BLANK_ROWS;
    int bytes = 0;
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        const struct extent *lit = &sprite->extents[frame];
        const int rows = int_max(kernel->least_rows, lit->bottom - lit->top);
        if (!repeats_earlier_frame(sprite, frame))
            bytes += kernel->lanes > 1 ? lane_bytes : 2 * rows;
    }
    return bytes;
}

/* A list of colours has a shade for each height of frame. */
static int listed_shade_bytes(const struct shading *shading, const struct sprite *sprite)
{
    bool is_stored[MOST_ROWS + 1] = {false};
    int bytes = 0;
    for (int frame = 0; frame < sprite->frame_count; frame++) {
        const int span = shading_span(shading, sprite, frame);
        bytes += is_stored[span] ? 0 : span + span % 2;
        is_stored[span] = true;
    }
    return bytes;
}

static int launch_shade_bytes(const struct shading *shading, const struct sprite *sprite,
                              const struct color_list *colors, stored_shades stored)
{
    const int span = shading->is_lit ? shading_span(shading, sprite, 0) : sprite->cell;
    bool *is_stored = stored[shading->is_lit ? span : 0];
    int bytes = 0;
    for (int i = 0; i < colors->count; i++) {
        bytes += is_stored[colors->codes[i]] ? 0 : span + span % 2;
        is_stored[colors->codes[i]] = true;
    }
    return bytes;
}

static int shade_bytes(const struct scene *scene, const struct sprite *sprites)
{
    stored_shades stored = {{false}};
    int bytes = scene->kernel->lanes > 1 ? SHADE_MARGIN : 0;
    for (int body = 0; body < scene->body_count; body++) {
        const struct shading *shading = &scene->bodies[body].shading;
        if (shading->colors.count > 0) {
            bytes += listed_shade_bytes(shading, &sprites[body]);
            continue;
        }
        bytes += launch_shade_bytes(shading, &sprites[body], &scene->bodies[body].colors, stored);
        for (const struct drop *drop = scene->drops; drop < scene->drops + scene->drop_count;
             drop++)
            if (drop->body == body)
                bytes += launch_shade_bytes(shading, &sprites[body], &drop->colors, stored);
    }
    return bytes;
}

int sprite_frame_numbers(const struct scene *scene, const struct sprite *sprites)
{
    int numbers = 0;
    for (int body = 0; body < scene->body_count; body++)
        numbers += sprites[body].frame_count + SPARE_NUMBERS;
    return numbers;
}

/* A frame number has an address, in one lane a top and a size too, and perhaps a shade and a wrap.
 */
int sprite_bytes(const struct scene *scene, const struct sprite *sprites,
                 const struct sprite_room *room)
{
    const struct kernel *kernel = scene->kernel;
    const bool has_shades = scene->has_shading || (room->dims && kernel->fills_its_bank);
    const int tables = (kernel->lanes > 1 ? 2 : 4) + has_shades + room->has_update;
    int bytes = tables * (sprite_frame_numbers(scene, sprites) - SPARE_NUMBERS);
    for (int body = 0; body < scene->body_count; body++)
        bytes += pixel_bytes(kernel, &sprites[body]);
    if (has_shades && room->dims)
        return bytes + DIMMING_CODE + SHADE_LEVELS * shade_bytes(scene, sprites);
    return bytes + (has_shades ? shade_bytes(scene, sprites) : 0);
}
