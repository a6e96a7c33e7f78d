#include "lib/vcs/song_player.h"

#include "lib/base/numbers.h"

enum { WAVEFORM_HIGH_PURE = 4, WAVEFORM_LOW_PURE = 12 };

static struct playing_note start_note(const struct song *song, struct note note)
{
    return (struct playing_note){&song->instruments[note.number], .pitch = note.value};
}

static void take_note(struct playing_note *playing, const struct song *song, struct note note)
{
    if (note.type == NOTE_MELODIC && !playing->is_early)
        *playing = start_note(song, note);
    else if (note.type == NOTE_DRUM)
        *playing = (struct playing_note){.drum = &song->drums[note.number]};
    else if (note.type == NOTE_RELEASE && playing->instrument)
        playing->step = playing->instrument->release_start;
    else if (note.type == NOTE_SLIDE)
        playing->pitch = floor_mod(playing->pitch + note.value, SONG_MAX_PITCH + 1);
    playing->is_early = false;
}

/* When an overlay drum ends, a note on the next row starts at once, from its sustain. */
static struct tia_channel step_drum(struct playing_note *playing, const struct song *song,
                                    struct note coming)
{
    const struct drum *drum = playing->drum;
    const int step = playing->step++;
    if (playing->step == drum->length && drum->overlay && coming.type == NOTE_MELODIC) {
        *playing = start_note(song, coming);
        playing->step = playing->instrument->sustain_start;
        playing->is_early = true;
    }
    return (struct tia_channel){(uint8_t)drum->waveforms[step], (uint8_t)drum->pitches[step],
                                (uint8_t)drum->volumes[step]};
}

static struct tia_channel step_instrument(struct playing_note *playing)
{
    const struct instrument *instrument = playing->instrument;
    const int step = playing->step++;
    if (playing->step == instrument->release_start)
        playing->step = instrument->sustain_start;
    int waveform = instrument->waveform;
    if (waveform == WAVEFORM_BOTH_PURE)
        waveform = playing->pitch < TIA_PITCHES ? WAVEFORM_HIGH_PURE : WAVEFORM_LOW_PURE;
    const int pitch = floor_mod(playing->pitch + instrument->offsets[step], TIA_PITCHES);
    return (struct tia_channel){(uint8_t)waveform, (uint8_t)pitch,
                                (uint8_t)instrument->volumes[step]};
}

struct tia_sound song_player_step(struct song_player *player)
{
    struct song_cursor *row = &player->next_row;
    if (player->frame++ == row->frame) {
        for (int i = 0; i < SONG_CHANNELS; i++)
            take_note(&player->notes[i], row->song, song_cursor_note(row, i));
        song_cursor_advance(row);
    }
    struct tia_sound sound = {0};
    for (int i = 0; i < SONG_CHANNELS; i++) {
        struct playing_note *playing = &player->notes[i];
        if (playing->drum && playing->step < playing->drum->length)
            sound.channels[i] = step_drum(playing, row->song, song_cursor_note(row, i));
        else if (playing->instrument && playing->step < playing->instrument->length)
            sound.channels[i] = step_instrument(playing);
    }
    return sound;
}
