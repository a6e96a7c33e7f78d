/* Packs the envelopes of the instruments and drums that a song plays. */
#include "romlink/vcs/music_pack.h"

enum { OFFSET_BIAS = 8, BOTH_PURE_FLAG = 0x80, LAST_STEP_FLAG = 0x40, OVERLAY_FLAG = 0x80 };

struct usage {
    bool instruments[SONG_INSTRUMENTS], drums[SONG_DRUMS];
};

static void mark_used(const struct pattern *pattern, struct usage *usage)
{
    for (int row = 0; row < pattern->length; row++) {
        struct note note = pattern->notes[row];
        if (note.type == NOTE_MELODIC)
            usage->instruments[note.number] = true;
        else if (note.type == NOTE_DRUM)
            usage->drums[note.number] = true;
    }
}

/* Returns its number in the tables. */
static int add_instrument(const struct instrument *instrument, struct buffer *tables)
{
    struct buffer *steps = &tables[INSTRUMENT_STEPS];
    int start = (int)steps->size;
    for (int i = 0; i < instrument->length; i++)
        buffer_add_byte(steps,
                        (instrument->offsets[i] + OFFSET_BIAS) << 4 | instrument->volumes[i]);
    if (instrument->volumes[instrument->length - 1] > 0 ||
        instrument->release_start == instrument->length)
        buffer_add_byte(steps, OFFSET_BIAS << 4);

    buffer_add_byte(&tables[INSTRUMENT_STARTS], start);
    buffer_add_byte(&tables[INSTRUMENT_SUSTAINS], start + instrument->sustain_start);
    buffer_add_byte(&tables[INSTRUMENT_RELEASES], start + instrument->release_start);
    buffer_add_byte(&tables[INSTRUMENT_LASTS], (int)steps->size - 1);
    buffer_add_byte(&tables[INSTRUMENT_WAVEFORMS], instrument->waveform == WAVEFORM_BOTH_PURE
                                                       ? BOTH_PURE_FLAG
                                                       : instrument->waveform);
    return (int)tables[INSTRUMENT_STARTS].size - 1;
}

/* Returns its first step. */
static int add_drum(const struct drum *drum, struct buffer *tables)
{
    int start = (int)tables[DRUM_SOUNDS].size;
    int last_flags = LAST_STEP_FLAG | (drum->overlay ? OVERLAY_FLAG : 0);
    for (int i = 0; i < drum->length; i++) {
        buffer_add_byte(&tables[DRUM_SOUNDS], drum->waveforms[i] << 4 | drum->volumes[i]);
        buffer_add_byte(&tables[DRUM_PITCHES],
                        drum->pitches[i] | (i == drum->length - 1 ? last_flags : 0));
    }
    return start;
}

static bool check_steps(const struct buffer *steps, const struct place *at, struct diag *diag)
{
    if (steps->size <= SONG_TABLE_REACH)
        return true;
    diag_error(diag, at, "the envelopes in use take %zu steps together, but the player holds %d",
               steps->size, SONG_TABLE_REACH);
    return diag_hint(diag, "shorten them by %zu steps", steps->size - SONG_TABLE_REACH);
}

bool song_pack_voices(const struct song *song, const struct place *at, struct packed_song *packed,
                      struct voice_codes *codes, struct diag *diag)
{
    static const struct drum silence = {.length = 1};
    struct usage usage = {0};
    for (int channel = 0; channel < SONG_CHANNELS; channel++)
        for (int i = 0; i < song->tracks[channel].length; i++)
            mark_used(&song->patterns[song->tracks[channel].order[i]], &usage);

    for (int i = 0; i < SONG_INSTRUMENTS; i++)
        if (usage.instruments[i])
            codes->instruments[i] = add_instrument(&song->instruments[i], packed->tables);
    add_drum(&silence, packed->tables);
    for (int i = 0; i < SONG_DRUMS; i++)
        if (usage.drums[i])
            codes->drums[i] = add_drum(&song->drums[i], packed->tables);
    return check_steps(&packed->tables[INSTRUMENT_STEPS], AT_KEY(at, "instruments"), diag) &&
           check_steps(&packed->tables[DRUM_SOUNDS], AT_KEY(at, "percussion"), diag);
}
