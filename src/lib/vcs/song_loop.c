#include "lib/vcs/song_loop.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/vcs/song_cursor.h"

/* The rows of the loop. Its last row may be cut short, so that the frames add up. */
struct loop_rows {
    int first, end;
    int last_speed;
};

static struct loop_rows find_rows(const struct song *song, int from, int frames)
{
    struct song_cursor cursor = {.song = song};
    while (cursor.frame < from)
        song_cursor_advance(&cursor);
    const int first = cursor.row, end_frame = cursor.frame + frames;
    while (cursor.frame + song_cursor_speed(&cursor) < end_frame)
        song_cursor_advance(&cursor);
    const bool is_cut = cursor.frame + song_cursor_speed(&cursor) > end_frame;
    return (struct loop_rows){first, cursor.row + 1, is_cut ? end_frame - cursor.frame : 0};
}

/* Returns the number of a pattern that holds these rows of another. */
static int slice_pattern(struct song *song, int number, int first, int count, int speed)
{
    const struct pattern whole = song->patterns[number];
    if (count == whole.length && !speed)
        return number;
    song->patterns = memory_resize(song->patterns, song->pattern_count + 1, sizeof whole);
    song->patterns[song->pattern_count] = (struct pattern){
        memory_copy(whole.notes + first, count, sizeof *whole.notes),
        count,
        {speed ? speed : whole.speeds[first % 2], whole.speeds[(first + 1) % 2]},
    };
    return song->pattern_count++;
}

static int rows_of(const struct song *song, const struct track *track, int entries)
{
    int rows = 0;
    for (int i = 0; i < entries; i++)
        rows += song->patterns[track->order[i]].length;
    return rows;
}

/* Then the track can stay as it is, which matters for a short one that repeats many times. */
static bool repeats_in_step(const struct song *song, int channel, struct loop_rows loop)
{
    const struct track *track = &song->tracks[channel];
    const int intro = rows_of(song, track, track->loop);
    return intro <= loop.first && !(channel == 0 && loop.last_speed) &&
           (loop.end - loop.first) % (rows_of(song, track, track->length) - intro) == 0;
}

/* Channel 0 sets the speed, so a shortened last row is a pattern of its own there. */
static void set_track_loop(struct song *song, int channel, struct loop_rows loop)
{
    const struct track old = song->tracks[channel];
    const int short_row = channel == 0 && loop.last_speed ? loop.end - 1 : loop.end;
    struct track track = {NEW_ARRAY(int, loop.end), 0, 0};
    for (int row = 0, entry = 0, done = 0; row < loop.end;) {
        const int length = song->patterns[old.order[entry]].length;
        const int stop = row < loop.first ? loop.first : row < short_row ? short_row : loop.end;
        const int count = int_min(length - done, stop - row);
        if (row == loop.first)
            track.loop = track.length;
        track.order[track.length++] = slice_pattern(song, old.order[entry], done, count,
                                                    row == short_row ? loop.last_speed : 0);
        row += count;
        done = (done + count) % length;
        if (done == 0)
            entry = entry + 1 < old.length ? entry + 1 : old.loop;
    }
    free(old.order);
    song->tracks[channel] = track;
}

void song_set_loop(struct song *song, int from, int frames)
{
    const struct loop_rows loop = find_rows(song, from, frames);
    for (int channel = 0; channel < SONG_CHANNELS; channel++)
        if (!repeats_in_step(song, channel, loop))
            set_track_loop(song, channel, loop);
}
