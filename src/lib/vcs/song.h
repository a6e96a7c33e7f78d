/*
 * A song as TIATracker saves it (.ttt), checked, with each channel's gotos followed.
 *
 * A row is one note on each channel and lasts a few video frames; an envelope has one step a frame.
 */
#ifndef LIB_VCS_SONG_H
#define LIB_VCS_SONG_H

#include <jansson.h>
#include <stdint.h>

#include "lib/scene/scene.h"

enum {
    SONG_CHANNELS = 2,
    SONG_INSTRUMENTS = 7,
    SONG_DRUMS = 15,
    SONG_MAX_STEPS = 127, /* of one envelope */
    SONG_MAX_SPEED = 127,
    SONG_MAX_PITCH = 63,
    SONG_MAX_PATTERNS = 1000,
    SONG_MAX_ROWS = 1000,    /* of one pattern */
    SONG_MAX_ENTRIES = 1000, /* of one channel's sequence */
    WAVEFORM_BOTH_PURE = 16, /* AUDC 4 for pitches below 32, else 12 */
};

struct instrument {
    int waveform, length, sustain_start, release_start;
    int volumes[SONG_MAX_STEPS], offsets[SONG_MAX_STEPS];
};

struct drum {
    int length;
    bool overlay;
    int waveforms[SONG_MAX_STEPS], pitches[SONG_MAX_STEPS], volumes[SONG_MAX_STEPS];
};

/* In the order of the file's "type" numbers. */
enum note_type { NOTE_HOLD, NOTE_MELODIC, NOTE_RELEASE, NOTE_DRUM, NOTE_SLIDE };

/* What a type does not use is 0. */
struct note {
    enum note_type type;
    int number, value;
};

struct pattern {
    struct note *notes;
    int length;
    int speeds[2]; /* the frames of rows 0, 2, 4... and of rows 1, 3, 5..., if channel 0 plays it */
};

/* One channel's patterns in the order of play. After the last it goes on with order[loop]. */
struct track {
    int *order;
    int length, loop;
};

struct song {
    bool is_pal;
    struct instrument instruments[SONG_INSTRUMENTS];
    struct drum drums[SONG_DRUMS];
    int instrument_count, drum_count;
    struct pattern *patterns;
    int pattern_count;
    struct track tracks[SONG_CHANNELS];
};

/* Returns NULL after an error. */
struct song *song_read(const json_t *json, const struct place *at, struct diag *diag);

/* The scene's "music", which was checked when it was read, or NULL if it has none. */
struct song *song_of(const struct scene *scene);

void song_free(struct song *song);

/* The frames until both channels have played all their patterns once. */
int song_frames(const struct song *song);

#endif
