/* Light and shadow for plain shapes, on a console whose sprites have colours. */
#ifndef ROTFRAMES_SHADE_H
#define ROTFRAMES_SHADE_H

#include "lib/art/sprite.h"
#include "lib/scene/scene.h"

bool shade_applies(const struct scene *scene, const struct body *body);

/* Gives the sprite a palette of two: a highlight and a shadow of the body's first colour. */
void shade_sprite(const struct scene *scene, const struct body *body, struct sprite *sprite);

#endif
