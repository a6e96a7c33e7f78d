/* Draws a whole production, with a renderer for each of its parts. */
#ifndef PREVIEW_RENDER_PLAYBACK_H
#define PREVIEW_RENDER_PLAYBACK_H

#include "lib/show/production.h"
#include "preview/render/render.h"

struct playback {
    const struct production *production;
    struct renderer *renderers; /* all have the same screen, television and palette */
};

/* Borrows the production. Close the playback after a failure too. */
bool playback_open(struct playback *playback, const struct production *production,
                   struct diag *diag);
void playback_close(struct playback *playback);

/* As render_frame: the screen at `frame`, counted from power-on. */
const struct picture *playback_frame(struct playback *playback, int frame);

#endif
