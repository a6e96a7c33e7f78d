/*
 * What a document says the 2600's sound registers hold on each frame: the song, and the hits over
 * it. Like the renderer, it is a reference for verify, and uses nothing of romlink.
 */
#ifndef PREVIEW_VCS_SOUND_MODEL_H
#define PREVIEW_VCS_SOUND_MODEL_H

#include "lib/show/production.h"
#include "lib/vcs/song_player.h"

struct sound_model {
    const struct production *production;
    struct song *song; /* may be NULL */
    struct song_player player;
    struct tia_sound song_sound; /* of the player's last frame */
    int knock_channel;
    bool *has_clicks; /* of each part */
};

/* Borrows the production, which needs its scripts. */
struct sound_model sound_model_open(const struct production *production);
void sound_model_close(struct sound_model *model);

/* `frame` counts from power-on. Frames may come in any order, but are quickest in their own. */
struct tia_sound sound_model_at(struct sound_model *model, int frame);

#endif
