/* The Atari 2600's screen: pegs and background, each in one colour to a row of cells. */
#include "preview/display.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/vcs/text.h"

enum { PAL_SCANLINES = 312 };

/* Two scanlines against one colour clock of 3.55 MHz (625 lines) or 3.58 MHz (525 lines). */
static int pixel_height(const struct tv *tv)
{
    return tv->scanlines == PAL_SCANLINES ? 962 : 1167;
}

static void paint_field(struct renderer *renderer)
{
    const struct scene *scene = &renderer->show->scene;
    struct picture *field = &renderer->field;
    int cell = scene->field.cell;

    for (int row = 0; row < scene->pegs.rows; row++)
        for (int column = 0; column < scene->pegs.columns; column++)
            picture_fill(field, (struct rect){column * cell, row * cell, cell, cell},
                         cell_is_drawn(&scene->pegs, column, row) ? scene_peg_color(scene, row)
                                                                  : scene_background(scene, row));
}

static bool open_display(struct renderer *renderer, struct diag *diag)
{
    (void)diag;
    paint_field(renderer);
    if (renderer->show->scene.has_text) {
        renderer->state = NEW_ARRAY(struct text, 1);
        text_read(&renderer->show->scene, renderer->state);
    }
    return true;
}

static void draw_strip(const struct renderer *renderer, int frame, struct picture *screen)
{
    int top = renderer->field.height;
    if (renderer->state)
        text_draw(renderer->state, frame, picture_row(screen, top), screen->width,
                  screen->height - top);
}

static void close_display(struct renderer *renderer)
{
    if (renderer->state)
        text_free(renderer->state);
    free(renderer->state);
}

const struct display vcs_display = {.pixel_height = pixel_height,
                                    .open = open_display,
                                    .finish = draw_strip,
                                    .close = close_display};
