/* Draws each body at each of its angles, in integers, so that every machine draws the same. */
#ifndef ROTFRAMES_ROTFRAMES_H
#define ROTFRAMES_ROTFRAMES_H

#include "lib/art/sprite.h"
#include "lib/scene/scene.h"

/* Fills in `sprite`, extents included. Fails if the shape leaves its cell at some angle. */
bool rotframes_draw(const struct scene *scene, int body, struct sprite *sprite, struct diag *diag);

/* Adds "sprites", all drawn anew. */
bool rotframes_add_sprites(json_t *doc, struct diag *diag);

/* Draws only those that are missing, or were drawn from another shape: edited ones stay. */
bool rotframes_refresh_sprites(json_t *doc, struct diag *diag);

#endif
