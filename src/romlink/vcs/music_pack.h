/*
 * A song as the tables that music.asm reads. They hold only what the song plays.
 *
 * Patterns are cut into phrases, and equal phrases are stored once. A phrase is a list of events
 * that 0 ends. An event is one row and up to three hold rows after it: the holds * 64, plus either
 * a code, from 1, into the kinds and values, or 63 and then a kind and a value of its own.
 *
 *   kind   value
 *   0..6   a note of that instrument: 128 + the pitch
 *   7      a release
 *   8      a slide: what to add; a hold adds 0
 *   9      a drum: its first step
 */
#ifndef ROMLINK_VCS_MUSIC_PACK_H
#define ROMLINK_VCS_MUSIC_PACK_H

#include "common/buffer.h"
#include "common/song.h"

enum song_table {
    /* For each instrument. Its envelope is a run of INSTRUMENT_STEPS. */
    INSTRUMENT_STARTS,
    INSTRUMENT_SUSTAINS,
    INSTRUMENT_RELEASES,
    INSTRUMENT_LASTS,     /* that step is silent */
    INSTRUMENT_WAVEFORMS, /* AUDC, or 128 for waveform 16 */
    INSTRUMENT_STEPS,     /* (pitch offset + 8) * 16 + volume */
    /* For each drum step. Step 0 is silence. */
    DRUM_SOUNDS,  /* AUDC * 16 + volume */
    DRUM_PITCHES, /* AUDF, + 64 on a last step, + 128 if an overlay follows */
    /* For each code. */
    SONG_KINDS,
    SONG_VALUES,
    /* For each channel. */
    SONG_SEQUENCE_0, /* phrase numbers in the order of play */
    SONG_SEQUENCE_1,
    SONG_LAST_ENTRIES,
    SONG_LOOP_ENTRIES,
    /* For each phrase of channel 0, or one for all: pfSongTimer in rows 0, 2... and in 1, 3... */
    SONG_EVEN_TIMERS,
    SONG_ODD_TIMERS,
    SONG_PHRASES,
    SONG_TABLE_COUNT
};

enum { SONG_TABLE_REACH = 256 }; /* of an index register */

struct packed_song {
    struct buffer tables[SONG_TABLE_COUNT];
    int phrase_offsets[SONG_TABLE_REACH]; /* into SONG_PHRASES */
    int phrase_count;
    bool speeds_vary;
};

/* Errors are placed under `at`. Free the result after a failure too. */
bool song_pack(const struct song *song, const struct place *at, struct packed_song *packed,
               struct diag *diag);
void packed_song_free(struct packed_song *packed);

/* The tables, and two bytes for each phrase's address. */
int packed_song_bytes(const struct packed_song *packed);

/* Between the packer's two halves: what the events call each instrument and drum. */
struct voice_codes {
    int instruments[SONG_INSTRUMENTS], drums[SONG_DRUMS];
};

bool song_pack_voices(const struct song *song, const struct place *at, struct packed_song *packed,
                      struct voice_codes *codes, struct diag *diag);

#endif
