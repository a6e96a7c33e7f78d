#include "lib/effects/palette_effects.h"

/* A bevel's light and dark follow their peg, unless they are some peg's own colour. */
static void map_pegs(const struct effects *effects, const struct layer_state *pegs, uint8_t *map)
{
    const struct palette *palette = effects->scene->tv->palette;
    const struct color_list *own = &effects->scene->peg_colors;
    for (int row = own->count - 1; row >= 0; row--) {
        const int was = own->codes[row], now = layer_code(effects, pegs, row);
        if (now == was)
            continue;
        map[color_light(palette, was)] = (uint8_t)color_light(palette, now);
        map[color_dark(palette, was)] = (uint8_t)color_dark(palette, now);
    }
    for (int row = own->count - 1; row >= 0; row--)
        map[own->codes[row]] = (uint8_t)layer_code(effects, pegs, row);
}

void palette_effects_map(const struct effects *effects, const struct color_state *state,
                         uint8_t map[GIME_CODES])
{
    const struct palette *palette = effects->scene->tv->palette;
    const int ground = scene_background(effects->scene, 0);
    for (int code = 0; code < GIME_CODES; code++)
        map[code] = (uint8_t)code;
    map_pegs(effects, &state->layers[LAYER_PEGS], map);
    for (int code = 0; code < GIME_CODES; code++)
        map[code] = (uint8_t)color_at_brightness(palette, map[code], state->flat_brightness);
    map[ground] = (uint8_t)layer_color(effects, state, LAYER_BACKGROUND, 0);
}
