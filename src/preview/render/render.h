/*
 * Draws what a document says the screen shows.
 *
 * This is the reference that verify holds a cartridge to, so it reads the document's frames alone
 * and uses nothing of romlink or of the packed form. Later launches are drawn over earlier ones,
 * but lane 0 over lane 1.
 */
#ifndef PREVIEW_RENDER_RENDER_H
#define PREVIEW_RENDER_RENDER_H

#include "lib/base/bounds.h"
#include "lib/effects/effects.h"
#include "lib/show/launches.h"
#include "preview/render/picture.h"

enum { MAX_FLIGHTS = 2000 }; /* bodies at once, in view or not */

struct renderer {
    const struct show *show;
    const struct display *display;
    struct picture field;                          /* the whole of it, without bodies */
    uint8_t inks[MAX_BODIES][SPRITE_PALETTE_SIZE]; /* the codes of each sprite's palette */
    struct effects effects;                        /* no states if the show has none */
    int body_brightness;
    void *state;           /* the display's own */
    struct picture screen; /* the last frame that was drawn */
    int *lanes;            /* of each script entry */
    struct flight flights[MAX_FLIGHTS];
};

/* Borrows the show, which may hold any parts. Close the renderer after a failure too. */
bool renderer_open(struct renderer *renderer, const struct show *show, struct diag *diag);
void renderer_close(struct renderer *renderer);

/* The screen at `frame`, counted from power-on. It needs a script, and lasts until the next call.
 */
const struct picture *render_frame(struct renderer *renderer, int frame);

/* Puts the bodies in flight at `frame` into renderer->flights, and returns how many there are. */
int render_list_flights(struct renderer *renderer, int frame);

/* The rows of the screen that a body's lit pixels span; none if it is out of view. */
struct rows {
    int top, count;
};
struct rows render_body_rows(const struct renderer *renderer, int frame, struct flight flight);

/* How many bodies are on screen at `frame`. Under a moving camera, only those in view count. */
int render_count_bodies(struct renderer *renderer, int frame);

/* The code of a sprite's pixel in a body of `color`, or NO_COLOR where it is clear. */
int render_ink(const struct renderer *renderer, int body, char pixel, int color);

/* How tall to draw a pixel that is `width` wide: the whole number nearest to its true shape. */
int render_pixel_height(const struct renderer *renderer, int width);

#endif
