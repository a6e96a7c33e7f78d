/* What the bodies' frames and shades will take of a 2600 kernel's bank. */
#ifndef ROTFRAMES_SPRITE_BYTES_H
#define ROTFRAMES_SPRITE_BYTES_H

#include "lib/art/sprite.h"
#include "rotframes/sprite_room.h"

/* `sprites` has one for each body. */
int sprite_frame_numbers(const struct scene *scene, const struct sprite *sprites);

/* It errs on the high side. */
int sprite_bytes(const struct scene *scene, const struct sprite *sprites,
                 const struct sprite_room *room);

#endif
