/* A guess at the bytes that a scene's kernel has for sprites, before there is a show to link. */
#ifndef ROTFRAMES_SPRITE_ROOM_H
#define ROTFRAMES_SPRITE_ROOM_H

#include "lib/scene/scene.h"

/* Whether the kernel's room can limit a body's angles at all. */
bool sprite_room_is_limited(const struct scene *scene);

/* It errs on the low side. */
int sprite_room(const struct scene *scene);

#endif
