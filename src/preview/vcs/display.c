/* The Atari 2600's screen: pegs and background, each in one colour to a row of cells. */
#include "preview/render/display.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/effects/hit_flash.h"
#include "lib/vcs/scroller.h"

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

/* One of the two is read. */
struct text_strip {
    bool scrolls;
    struct text pages;
    struct scroller scroller;
};

static struct text_strip *strip_read(const struct scene *scene)
{
    struct text_strip *strip = NEW_ARRAY(struct text_strip, 1);
    strip->scrolls = scene_has_scroller(scene);
    if (strip->scrolls)
        scroller_read(scene, &strip->scroller);
    else
        text_read(scene, &strip->pages);
    return strip;
}

static bool open_display(struct renderer *renderer, struct diag *diag)
{
    (void)diag;
    const struct scene *scene = &renderer->show->scene;
    for (int row = 0; row < scene->pegs.rows; row++)
        paint_row(renderer, row, scene_background(scene, row), scene_peg_color(scene, row));
    renderer->state = scene->has_text ? strip_read(scene) : NULL;
    return true;
}

static void draw_strip(const struct renderer *renderer, int frame, struct picture *screen)
{
    const struct text_strip *strip = renderer->state;
    int top = renderer->field.height;
    if (!strip)
        return;
    uint8_t *codes = picture_row(screen, top);
    if (strip->scrolls)
        scroller_draw(&strip->scroller, frame, codes, screen->width);
    else
        text_draw(&strip->pages, frame, codes, screen->width, screen->height - top);
    const int brightness = renderer->effects.states
                               ? effects_at(&renderer->effects, frame)->flat_brightness
                               : FULL_BRIGHTNESS;
    for (int i = 0; brightness < FULL_BRIGHTNESS && i < screen->width * (screen->height - top); i++)
        codes[i] =
            (uint8_t)color_at_brightness(renderer->show->scene.tv->palette, codes[i], brightness);
}

static void close_display(struct renderer *renderer)
{
    struct text_strip *strip = renderer->state;
    if (strip) {
        text_free(&strip->pages);
        scroller_free(&strip->scroller);
    }
    free(strip);
}

const struct display vcs_display = {.pixel_height = pixel_height,
                                    .open = open_display,
                                    .recolor = recolor,
                                    .finish = draw_strip,
                                    .close = close_display};
