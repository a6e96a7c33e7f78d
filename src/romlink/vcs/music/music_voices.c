/* Packs the envelopes of the instruments and drums that a song plays. */
#include "romlink/vcs/link/overlap.h"
#include "romlink/vcs/music/music_pack.h"

enum { BOTH_PURE_CODE = SONG_LOW_OCTAVE + 4, OVERLAY_FLAG = 0x80 };

struct usage {
    bool instruments[SONG_INSTRUMENTS], drums[SONG_DRUMS];
};

static void mark_used(const struct pattern *pattern, struct usage *usage, struct song_needs *needs)
{
    for (int row = 0; row < pattern->length; row++) {
        struct note note = pattern->notes[row];
        needs->releases |= note.type == NOTE_RELEASE;
        needs->slides |= note.type == NOTE_SLIDE && note.value != 0;
        if (note.type == NOTE_MELODIC)
            usage->instruments[note.number] = true;
        else if (note.type == NOTE_DRUM)
            usage->drums[note.number] = true;
    }
}

/* These return the voice's number. */
static int add_voice(const uint8_t *envelope, int size, struct packed_song *packed)
{
    buffer_add_byte(&packed->tables[VOICE_STARTS], size);
    packed->voices.of[packed->voices.count] =
        overlap_add(&packed->tables[ENVELOPES], envelope, (size_t)size);
    return packed->voices.count++;
}

static int add_instrument(const struct instrument *instrument, struct packed_song *packed)
{
    uint8_t envelope[SONG_MAX_STEPS];
    int length = instrument->length;
    for (int i = 0; i < length; i++)
        envelope[length - 1 - i] =
            (uint8_t)((instrument->offsets[i] + SONG_OFFSET_BIAS) << 4 | instrument->volumes[i]);
    buffer_add_byte(&packed->tables[INSTRUMENT_SUSTAINS], length - instrument->sustain_start);
    buffer_add_byte(&packed->tables[INSTRUMENT_RELEASES], length - instrument->release_start);
    buffer_add_byte(&packed->tables[INSTRUMENT_WAVEFORMS],
                    instrument->waveform == WAVEFORM_BOTH_PURE ? BOTH_PURE_CODE
                                                               : instrument->waveform);
    packed->needs.octaves |= instrument->waveform == WAVEFORM_BOTH_PURE;
    return add_voice(envelope, length, packed);
}

static int add_drum(const struct drum *drum, struct packed_song *packed)
{
    uint8_t envelope[2 * SONG_MAX_STEPS] = {0};
    for (int i = 0; i < drum->length; i++) {
        uint8_t *step = &envelope[2 * (drum->length - 1 - i)];
        step[0] = (uint8_t)drum->pitches[i];
        step[1] = (uint8_t)(drum->waveforms[i] << 4 | drum->volumes[i]);
    }
    if (drum->overlay)
        envelope[0] |= OVERLAY_FLAG;
    packed->needs.drums = true;
    packed->needs.overlays |= drum->overlay;
    return add_voice(envelope, 2 * drum->length, packed);
}

struct voice_codes song_pack_voices(const struct song *song, struct packed_song *packed)
{
    struct voice_codes codes = {0};
    struct usage usage = {0};
    for (int channel = 0; channel < SONG_CHANNELS; channel++)
        for (int i = 0; i < song->tracks[channel].length; i++)
            mark_used(&song->patterns[song->tracks[channel].order[i]], &usage, &packed->needs);

    for (int i = 0; i < SONG_INSTRUMENTS; i++)
        if (usage.instruments[i])
            codes.instruments[i] = add_instrument(&song->instruments[i], packed);
    for (int i = 0; i < SONG_DRUMS; i++)
        if (usage.drums[i])
            codes.drums[i] = add_drum(&song->drums[i], packed);
    return codes;
}
