/* The part of song_read that reads "instruments" and "percussion". */
#ifndef LIB_VCS_SONG_VOICES_H
#define LIB_VCS_SONG_VOICES_H

#include "lib/vcs/song.h"

bool song_read_voices(const json_t *json, const struct place *at, struct song *song,
                      struct diag *diag);

#endif
