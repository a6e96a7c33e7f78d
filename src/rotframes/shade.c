/* The light comes from the top left of the screen, however the body has turned. */
#include "rotframes/shade.h"

#include "lib/base/numbers.h"

enum { HIGHLIGHT = '0', SHADOW = '1' };
enum { LIGHT_X = -2, LIGHT_Y = -3, BEVEL_REACH = 2 };

bool shade_applies(const struct scene *scene, const struct body *body)
{
    return scene->target->sprites_have_palettes && body->shape.kind != SHAPE_ART;
}

static bool is_clear(const struct sprite *sprite, int frame, int x, int y)
{
    return x < 0 || y < 0 || x >= sprite->cell || y >= sprite->cell ||
           sprite_pixel(sprite, frame, x, y) == PIXEL_CLEAR;
}

/* An edge pixel is light or dark by the side on which the clear pixels near it lie. */
static char bevel(const struct sprite *sprite, int frame, int x, int y)
{
    if (!is_clear(sprite, frame, x - 1, y) && !is_clear(sprite, frame, x, y - 1) &&
        !is_clear(sprite, frame, x + 1, y) && !is_clear(sprite, frame, x, y + 1))
        return PIXEL_BODY;
    int facing = 0;
    for (int dy = -BEVEL_REACH; dy <= BEVEL_REACH; dy++)
        for (int dx = -BEVEL_REACH; dx <= BEVEL_REACH; dx++)
            facing += is_clear(sprite, frame, x + dx, y + dy) * (dx * LIGHT_X + dy * LIGHT_Y);
    return facing > 0 ? HIGHLIGHT : facing < 0 ? SHADOW : PIXEL_BODY;
}

/* A glint, and a crescent of shadow. */
static char ball(const struct sprite *sprite, int radius, int x, int y)
{
    const struct xy p = {x * PIXEL_UNITS + HALF_PIXEL - sprite->pivot_x,
                         y * PIXEL_UNITS + HALF_PIXEL - sprite->pivot_y};
    const struct xy glint = {-radius * 3 / 8, -radius * 3 / 8};
    const struct xy daylight = {-radius / 4, -radius / 4};
    const int64_t radius_squared = (int64_t)radius * radius;
    if (8 * point_distance_squared(p, glint) < radius_squared)
        return HIGHLIGHT;
    return point_distance_squared(p, daylight) > radius_squared ? SHADOW : PIXEL_BODY;
}

void shade_sprite(const struct scene *scene, const struct body *body, struct sprite *sprite)
{
    const struct palette *palette = scene->tv->palette;
    sprite->palette[0] = color_rgb(palette, color_light(palette, body->colors.codes[0]));
    sprite->palette[1] = color_rgb(palette, color_dark(palette, body->colors.codes[0]));
    sprite->palette_size = 2;
    char *pixel = sprite->pixels;
    for (int frame = 0; frame < sprite->frame_count; frame++)
        for (int y = 0; y < sprite->cell; y++)
            for (int x = 0; x < sprite->cell; x++, pixel++)
                if (*pixel != PIXEL_CLEAR)
                    *pixel = body->shape.kind == SHAPE_CIRCLE
                                 ? ball(sprite, body->shape.width / 2, x, y)
                                 : bevel(sprite, frame, x, y);
}
