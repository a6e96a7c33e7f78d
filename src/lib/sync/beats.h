/* The beats of a scene's "sync", as frames of its show. */
#ifndef LIB_SYNC_BEATS_H
#define LIB_SYNC_BEATS_H

#include "lib/scene/scene.h"
#include "lib/vcs/song.h"

enum { BEAT_TOLERANCE = 1 }; /* a hit this many frames from a beat is on it */

/* Those of one pass of the show. A loop has the same ones in every pass. */
struct beats {
    int *frames; /* in order, from 0 to length - 1 */
    int count;
    int length;
    bool loop;
};

/* For a show of `length` frames. A scene without "sync" has none. */
struct beats beats_of(const struct scene *scene, int length, bool loop);
void beats_free(struct beats *beats);

/* The number of the first beat on or after `frame`, or beats->count if there is none. */
int beats_first_from(const struct beats *beats, int frame);

/* The frames to the nearest beat, across the loop point too. INT_MAX if there is no beat. */
int beats_distance(const struct beats *beats, int frame);

/*
 * The song as a show of `length` frames plays it, or NULL if the scene has none. Where the beats of
 * a looping show would drift from one pass to the next, the song starts again with each pass.
 */
struct song *beats_song(const struct scene *scene, int length, bool loop);

static inline bool note_is_struck(struct note note)
{
    return note.type == NOTE_MELODIC || note.type == NOTE_DRUM;
}

#endif
