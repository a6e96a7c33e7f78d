/* What the renderer needs from each console's folder. */
#ifndef PREVIEW_RENDER_DISPLAY_H
#define PREVIEW_RENDER_DISPLAY_H

#include "preview/render/render.h"

struct display {
    /* A pixel's height on a television, in thousandths of its width. */
    int (*pixel_height)(const struct tv *tv);

    /*
     * Paints renderer->field, and sets renderer->inks if sprites have palettes. The show may hold
     * nothing but its scene: look at show->sections. `close` is called after a failure too.
     */
    bool (*open)(struct renderer *renderer, struct diag *diag);

    /* The rest may be NULL. They are called only for a show that has a script, `close` aside. */

    /* Where in the field the screen's top left lies. Frames count from power-on, in any order. */
    struct point (*view)(const struct renderer *renderer, int frame);
    /* With effects: paints renderer->field for the frame, and sets renderer->body_brightness. */
    void (*recolor)(struct renderer *renderer, int frame);
    /* Draws what the screen has besides the field and the bodies. */
    void (*finish)(const struct renderer *renderer, int frame, struct picture *screen);
    /* Frees renderer->state. */
    void (*close)(struct renderer *renderer);
};

extern const struct display vcs_display, coco3_display;

#endif
