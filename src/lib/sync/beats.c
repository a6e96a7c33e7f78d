#include "lib/sync/beats.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/vcs/song_cursor.h"
#include "lib/vcs/song_loop.h"

/* The scene was checked when it was read, and its song with it. */
static struct song *read_song(const struct scene *scene)
{
    const json_t *music = json_object_get(scene->json, "music");
    return music ? song_read(music, NULL, &(struct diag){0}) : NULL;
}

/* For `count` frames of the song from frame `first`, whether each is a beat before the offset. */
static bool *mark_beats(struct sync sync, const struct song *song, int first, int count)
{
    bool *marks = NEW_ARRAY(bool, count);
    for (int i = 0; sync.source == SYNC_FRAMES && i < count; i++)
        marks[i] = floor_mod(first + i, sync.number) == 0;
    if (!sync_follows_song(sync))
        return marks;
    for (struct song_cursor at = {.song = song}; at.frame < first + count; song_cursor_advance(&at))
        if (at.frame >= first)
            marks[at.frame - first] = sync.source == SYNC_ROWS
                                          ? at.row % sync.number == 0
                                          : note_is_struck(song_cursor_note(&at, sync.number));
    return marks;
}

struct beats beats_of(const struct scene *scene, int length, bool loop)
{
    const struct sync sync = scene->sync;
    struct song *song = sync_follows_song(sync) ? read_song(scene) : NULL;
    /* In a loop, the offset carries the last beats of a song round to the start. */
    const int rotation = loop && song ? sync.offset : 0;
    bool *marks = mark_beats(sync, song, scene->music_start - sync.offset + rotation, length);
    struct beats beats = {NEW_ARRAY(int, length), 0, length, loop};
    for (int frame = 0; frame < length; frame++)
        if (marks[floor_mod(frame - rotation, length)])
            beats.frames[beats.count++] = frame;
    free(marks);
    song_free(song);
    return beats;
}

void beats_free(struct beats *beats)
{
    free(beats->frames);
    *beats = (struct beats){0};
}

int beats_first_from(const struct beats *beats, int frame)
{
    int low = 0, high = beats->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (beats->frames[middle] < frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int beats_distance(const struct beats *beats, int frame)
{
    if (beats->count == 0)
        return INT_MAX;
    frame = beats->loop ? floor_mod(frame, beats->length) : frame;
    const int next = beats_first_from(beats, frame), last = beats->count - 1;
    const int after = next <= last  ? beats->frames[next] - frame
                      : beats->loop ? beats->frames[0] + beats->length - frame
                                    : INT_MAX;
    const int before = next > 0      ? frame - beats->frames[next - 1]
                       : beats->loop ? frame - beats->frames[last] + beats->length
                                     : INT_MAX;
    return int_min(before, after);
}

/* Two more times through the song show a drift, unless its channels loop at odd lengths. */
static bool beats_repeat(const struct scene *scene, const struct song *song, int length)
{
    const int later = length + 2 * int_min(song_frames(song), MAX_SHOW_FRAMES);
    bool *marks = mark_beats(scene->sync, song, scene->music_start, length + later);
    const bool repeat = memcmp(marks, marks + length, (size_t)later * sizeof *marks) == 0;
    free(marks);
    return repeat;
}

struct song *beats_song(const struct scene *scene, int length, bool loop)
{
    struct song *song = read_song(scene);
    if (loop && sync_follows_song(scene->sync) && !beats_repeat(scene, song, length))
        song_set_loop(song, scene->music_start, length);
    return song;
}
