/* The Atari 2600's screen: pegs and background, each in one colour to a row of cells. */
#include "preview/display.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/effects/hit_flash.h"
#include "lib/vcs/text.h"

enum { PAL_SCANLINES = 312 };

/* Two scanlines against one colour clock of 3.55 MHz (625 lines) or 3.58 MHz (525 lines). */
static int pixel_height(const struct tv *tv)
{
    return tv->scanlines == PAL_SCANLINES ? 962 : 1167;
}

static void paint_row(struct renderer *renderer, int row, int background, int pegs)
{
    const struct scene *scene = &renderer->show->scene;
    const int cell = scene->field.cell;
    for (int column = 0; column < scene->pegs.columns; column++)
        picture_fill(&renderer->field, (struct rect){column * cell, row * cell, cell, cell},
                     cell_is_drawn(&scene->pegs, column, row) ? pegs : background);
}

static void recolor(struct renderer *renderer, int frame)
{
    const struct scene *scene = &renderer->show->scene;
    const struct effects *effects = &renderer->effects;
    const struct color_state *state = effects_at(effects, frame);
    const struct hit_flash flash = hit_flash_at(renderer->show, effects, frame);
    for (int row = 0; row < scene->pegs.rows; row++)
        paint_row(renderer, row, layer_color(effects, state, LAYER_BACKGROUND, row),
                  color_at_brightness(scene->tv->palette,
                                      layer_color(effects, state, LAYER_PEGS, row),
                                      FULL_BRIGHTNESS + (row == flash.row ? flash.steps : 0)));
    renderer->body_brightness = body_brightness(state->flat_brightness);
}

static bool open_display(struct renderer *renderer, struct diag *diag)
{
    (void)diag;
    const struct scene *scene = &renderer->show->scene;
    for (int row = 0; row < scene->pegs.rows; row++)
        paint_row(renderer, row, scene_background(scene, row), scene_peg_color(scene, row));
    if (renderer->show->scene.has_text) {
        renderer->state = NEW_ARRAY(struct text, 1);
        text_read(&renderer->show->scene, renderer->state);
    }
    return true;
}

static void draw_strip(const struct renderer *renderer, int frame, struct picture *screen)
{
    int top = renderer->field.height;
    if (!renderer->state)
        return;
    uint8_t *codes = picture_row(screen, top);
    text_draw(renderer->state, frame, codes, screen->width, screen->height - top);
    const int brightness = renderer->effects.states
                               ? effects_at(&renderer->effects, frame)->flat_brightness
                               : FULL_BRIGHTNESS;
    for (int i = 0; brightness < FULL_BRIGHTNESS && i < screen->width * (screen->height - top); i++)
        codes[i] =
            (uint8_t)color_at_brightness(renderer->show->scene.tv->palette, codes[i], brightness);
}

static void close_display(struct renderer *renderer)
{
    if (renderer->state)
        text_free(renderer->state);
    free(renderer->state);
}

const struct display vcs_display = {.pixel_height = pixel_height,
                                    .open = open_display,
                                    .recolor = recolor,
                                    .finish = draw_strip,
                                    .close = close_display};
