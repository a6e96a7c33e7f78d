/* The part of song_read that reads "instruments" and "percussion". */
#ifndef COMMON_SONG_VOICES_H
#define COMMON_SONG_VOICES_H

#include "common/song.h"

bool song_read_voices(const json_t *json, const struct place *at, struct song *song,
                      struct diag *diag);

#endif
