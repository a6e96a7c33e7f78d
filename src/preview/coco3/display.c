/* The CoCo 3's screen: a camera's view of a field of tiles. */
#include "preview/render/display.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/coco3/camera.h"
#include "lib/coco3/tiles.h"
#include "lib/effects/palette_effects.h"

/* One scanline against one clock of 7.16 MHz. */
static int pixel_height(const struct tv *tv)
{
    (void)tv;
    return 1166;
}

static bool open_field(struct renderer *renderer, struct diag *diag)
{
    const struct show *show = renderer->show;
    tiles_paint(&show->scene, renderer->field.codes);
    for (int body = 0; (show->sections & SECTION_SPRITES) && body < show->scene.body_count; body++)
        for (int i = 0; i < show->sprites[body].palette_size; i++)
            renderer->inks[body][i] =
                (uint8_t)color_nearest(show->scene.tv->palette, show->sprites[body].palette[i]);
    renderer->state = NEW_ARRAY(struct camera, 1);
    return camera_open(renderer->state, show, diag);
}

static struct point view_at(const struct renderer *renderer, int frame)
{
    const struct view view = camera_view(renderer->state, frame);
    return (struct point){view.x, view.y};
}

static void change_palette(const struct renderer *renderer, int frame, struct picture *screen)
{
    if (!renderer->effects.states)
        return;
    uint8_t map[GIME_CODES];
    palette_effects_map(&renderer->effects, effects_at(&renderer->effects, frame), map);
    for (int i = 0; i < screen->width * screen->height; i++)
        screen->codes[i] = map[screen->codes[i]];
}

static void close_camera(struct renderer *renderer)
{
    camera_close(renderer->state);
    free(renderer->state);
}

const struct display coco3_display = {.pixel_height = pixel_height,
                                      .open = open_field,
                                      .view = view_at,
                                      .finish = change_palette,
                                      .close = close_camera};
