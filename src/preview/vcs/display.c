/* The Atari 2600's screen: flat pegs, coloured by row, over a flat background. */
#include "preview/display.h"

enum { PAL_SCANLINES = 312 };

/* Two scanlines against one colour clock of 3.55 MHz (625 lines) or 3.58 MHz (525 lines). */
static int pixel_height(const struct tv *tv)
{
    return tv->scanlines == PAL_SCANLINES ? 962 : 1167;
}

static bool paint_field(struct renderer *renderer, struct diag *diag)
{
    (void)diag;
    const struct scene *scene = &renderer->show->scene;
    struct picture *field = &renderer->field;
    int cell = scene->field.cell;

    picture_fill(field, (struct rect){0, 0, field->width, field->height}, scene->background);
    for (int row = 0; row < scene->pegs.rows; row++)
        for (int column = 0; column < scene->pegs.columns; column++)
            if (peg_at(&scene->pegs, column, row))
                picture_fill(field, (struct rect){column * cell, row * cell, cell, cell},
                             scene_peg_color(scene, row));
    return true;
}

const struct display vcs_display = {.pixel_height = pixel_height, .open = paint_field};
