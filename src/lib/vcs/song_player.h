/* Plays a song frame by frame, by TIATracker's rules. It shares nothing with the 6502 player. */
#ifndef LIB_VCS_SONG_PLAYER_H
#define LIB_VCS_SONG_PLAYER_H

#include "lib/vcs/song_cursor.h"
#include "lib/vcs/tia_sound.h"

struct playing_note {
    const struct instrument *instrument; /* one of these two at most */
    const struct drum *drum;
    int pitch, step;
    bool is_early; /* an overlay drum has started it before its row */
};

/* Start from {.next_row = {song}}. */
struct song_player {
    struct song_cursor next_row;
    int frame; /* how many have been played */
    struct playing_note notes[SONG_CHANNELS];
};

struct tia_sound song_player_step(struct song_player *player);

#endif
