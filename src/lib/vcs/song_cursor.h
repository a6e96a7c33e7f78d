/* Walks through a song row by row, for ever, as the player does. */
#ifndef LIB_VCS_SONG_CURSOR_H
#define LIB_VCS_SONG_CURSOR_H

#include "lib/vcs/song.h"

/* Start from {song}. */
struct song_cursor {
    const struct song *song;
    int row, frame;                  /* those that have passed before this row */
    int entries[SONG_CHANNELS];      /* each channel's place in its track's order */
    int pattern_rows[SONG_CHANNELS]; /* and in that pattern */
};

const struct pattern *song_cursor_pattern(const struct song_cursor *cursor, int channel);
struct note song_cursor_note(const struct song_cursor *cursor, int channel);

/* The frames that this row lasts. */
int song_cursor_speed(const struct song_cursor *cursor);

void song_cursor_advance(struct song_cursor *cursor);

#endif
