#include "lib/vcs/song_cursor.h"

const struct pattern *song_cursor_pattern(const struct song_cursor *cursor, int channel)
{
    const struct song *song = cursor->song;
    return &song->patterns[song->tracks[channel].order[cursor->entries[channel]]];
}

struct note song_cursor_note(const struct song_cursor *cursor, int channel)
{
    return song_cursor_pattern(cursor, channel)->notes[cursor->pattern_rows[channel]];
}

int song_cursor_speed(const struct song_cursor *cursor)
{
    return song_cursor_pattern(cursor, 0)->speeds[cursor->pattern_rows[0] % 2];
}

void song_cursor_advance(struct song_cursor *cursor)
{
    cursor->frame += song_cursor_speed(cursor);
    cursor->row++;
    for (int channel = 0; channel < SONG_CHANNELS; channel++) {
        const struct track *track = &cursor->song->tracks[channel];
        if (++cursor->pattern_rows[channel] < song_cursor_pattern(cursor, channel)->length)
            continue;
        cursor->pattern_rows[channel] = 0;
        if (++cursor->entries[channel] == track->length)
            cursor->entries[channel] = track->loop;
    }
}
