/*
 * A song as the tables that music.asm reads. They hold only what the song plays.
 *
 * Patterns are cut into phrases, and equal phrases are stored once. A phrase is a list of events
 * that 0 ends. An event is one row and up to three hold rows after it: the holds * 64, plus either
 * a code, from 1, into the kinds and values, or 63 and then a kind and a value of its own.
 *
 *   kind   value
 *   0..21  that voice starts: 128 + the pitch for an instrument, 0 for a drum
 *   64     a slide: what to add, modulo 64; a hold adds 0
 *   128    a release: 0
 *
 * In a song without slides, a pitch is stored less 8, modulo 32, and + 32 if it plays as AUDC 12.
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
    INSTRUMENT_WAVEFORMS, /* AUDC, or 32 + 4 for waveform 16 */
    /* For each code. */
    SONG_KINDS,
    SONG_VALUES,
    /* For each channel. */
    SONG_SEQUENCE_0, /* phrase numbers in the order of play */
    SONG_SEQUENCE_1,
    SONG_LAST_ENTRIES,
    SONG_LOOP_ENTRIES,
    /* With speeds by pattern, for each phrase of channel 0: its two timers. */
    SONG_EVEN_TIMERS,
    SONG_ODD_TIMERS,
    SONG_PHRASES,
    SONG_TABLE_COUNT
};

enum { SONG_TABLE_REACH = 256 }; /* of an index register */
enum { SONG_OFFSET_BIAS = 8, SONG_LOW_OCTAVE = 32 };

struct offsets {
    int of[SONG_TABLE_REACH];
    int count;
};

/* What the player must be able to do for a song. */
struct song_needs {
    bool drums, overlays, releases, slides;
    bool octaves;     /* waveform 16 */
    bool spelled;     /* events without a code */
    bool speeds;      /* that differ between patterns */
    bool swing;       /* those, or odd and even rows that differ in length */
    bool odd_phrases; /* swing, and a phrase of channel 0 with an odd number of rows */
};

struct packed_song {
    struct buffer tables[SONG_TABLE_COUNT];
    struct offsets voices;  /* into ENVELOPES */
    struct offsets phrases; /* into SONG_PHRASES */
    struct song_needs needs;
    int timers[2]; /* pfSongTimer in rows 0, 2... and in rows 1, 3..., unless speeds differ */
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

/* Also sets the needs that the notes and voices decide. */
struct voice_codes song_pack_voices(const struct song *song, struct packed_song *packed);

#endif
