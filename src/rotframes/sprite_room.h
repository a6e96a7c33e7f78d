/* What a scene leaves for sprites in its kernel's bank, reckoned before there is a show to link. */
#ifndef ROTFRAMES_SPRITE_ROOM_H
#define ROTFRAMES_SPRITE_ROOM_H

#include "lib/scene/scene.h"

struct sprite_room {
    int bytes;       /* for all that sprite_bytes counts; it errs on the low side */
    int best_bytes;  /* with hardly any motion, where saved scenes count on that; else `bytes` */
    bool dims;       /* the bodies' colours are needed at every brightness */
    bool is_shared;  /* with the motion, whose size is only a guess */
    bool has_update; /* the code that moves the bodies lies there too */
};

/* Whether the kernel's room can limit a body's angles at all. */
bool sprite_room_is_limited(const struct scene *scene);

struct sprite_room sprite_room_of(const struct scene *scene);

/* Corrects the guess at the motion, once it is known to take `bytes`, if that is more. */
void sprite_room_take_motion(struct sprite_room *room, int bytes);

#endif
