/* Changes where a song repeats. */
#ifndef LIB_VCS_SONG_LOOP_H
#define LIB_VCS_SONG_LOOP_H

#include "lib/vcs/song.h"

/* The song then repeats every `frames` frames, from its first row at or after frame `from`. */
void song_set_loop(struct song *song, int from, int frames);

#endif
