/*
 * A song as the tables that music.asm reads. They hold only what the song plays.
 *
 * Patterns are cut into phrases, and equal phrases are stored once. A phrase is a list of events
 * that 0 ends. An event is one row and up to three hold rows after it: the holds * 64, plus either
 * a code, from 1, into the kinds and values, or 63 and then a kind and a value of its own.
 *
 *   kind   value
 *   0..21  that voice starts: 128 + the pitch for an instrument, 0 for a drum
 *   22     a release: 0
 *   23     a slide: what to add, modulo 64; a hold adds 0
 *
 * The voices are the instruments and then the drums. An envelope is stored from its end to its
 * start. An instrument's step is (pitch offset + 8) * 16 + volume. A drum's is AUDF, + 128 if an
 * overlay follows, and then AUDC * 16 + volume.
 */
#ifndef ROMLINK_VCS_MUSIC_PACK_H
#define ROMLINK_VCS_MUSIC_PACK_H

#include "lib/base/buffer.h"
#include "lib/vcs/song.h"

enum song_table {
    ENVELOPES,
    VOICE_STARTS, /* for each voice: its envelope's size */
    /* For each instrument. */
    INSTRUMENT_SUSTAINS, /* the steps from there to the end */
    INSTRUMENT_RELEASES,
    INSTRUMENT_WAVEFORMS, /* AUDC, or 128 for waveform 16 */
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

struct offsets {
    int of[SONG_TABLE_REACH];
    int count;
};

struct packed_song {
    struct buffer tables[SONG_TABLE_COUNT];
    struct offsets voices;  /* into ENVELOPES */
    struct offsets phrases; /* into SONG_PHRASES */
    bool speeds_vary;
};

/* Errors are placed under `at`. Free the result after a failure too. */
bool song_pack(const struct song *song, const struct place *at, struct packed_song *packed,
               struct diag *diag);
void packed_song_free(struct packed_song *packed);

/* The tables, and two bytes for the address of each voice and phrase. */
int packed_song_bytes(const struct packed_song *packed);

/* Between the packer's two halves: what the events call each instrument and drum. */
struct voice_codes {
    int instruments[SONG_INSTRUMENTS], drums[SONG_DRUMS];
};

struct voice_codes song_pack_voices(const struct song *song, struct packed_song *packed);

#endif
