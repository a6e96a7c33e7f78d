/*
 * Turns pixel art in the manner of RotSprite: it is enlarged eight times with Scale2x, which makes
 * lines of staircases, and that is sampled. Quarter turns take the art as it is.
 */
#ifndef ROTFRAMES_TURN_ART_H
#define ROTFRAMES_TURN_ART_H

#include "rotframes/canvas.h"

struct art_turner {
    const struct art *art; /* borrowed */
    struct xy centre;      /* from its top left */
    struct art enlarged;
};

void art_turner_start(struct art_turner *turner, const struct art *art, int cell);
void art_turner_paint(const struct art_turner *turner, struct canvas *canvas);
void art_turner_free(struct art_turner *turner);

#endif
