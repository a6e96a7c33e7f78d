#include "lib/vcs/song_voices.h"

#include "lib/json/value.h"

enum { MAX_VOLUME = 15, MAX_WAVEFORM = 15, MAX_DRUM_PITCH = 31, MIN_OFFSET = -8, MAX_OFFSET = 7 };

/* An instrument or a drum, while its lists are read. */
struct voice {
    const json_t *json;
    const struct place *at;
    int length;
    struct diag *diag;
};

static bool read_length(struct voice *voice)
{
    return value_object(voice->json, voice->at, voice->diag) &&
           member_int(voice->json, voice->at, "envelopeLength", 1, SONG_MAX_STEPS, &voice->length,
                      voice->diag);
}

/* Values past "envelopeLength" are never played, so they are let be. */
static bool read_steps(const struct voice *voice, const char *key, int least, int most, int *steps)
{
    const json_t *list = json_object_get(voice->json, key);
    const struct place *at = AT_KEY(voice->at, key);
    if (!value_array(list, at, 0, SONG_MAX_ROWS, voice->diag))
        return false;
    if ((int)json_array_size(list) < voice->length) {
        diag_error(voice->diag, at, "found %zu value%s, but \"envelopeLength\" is %d",
                   json_array_size(list), json_array_size(list) == 1 ? "" : "s", voice->length);
        return diag_hint(voice->diag, "give one value for each step of the envelope");
    }
    for (int i = 0; i < voice->length; i++)
        if (!value_int(json_array_get(list, i), AT_INDEX(at, i), least, most, &steps[i],
                       voice->diag))
            return false;
    return true;
}

static bool read_instrument(const json_t *json, const struct place *at,
                            struct instrument *instrument, struct diag *diag)
{
    struct voice voice = {json, at, 0, diag};
    if (!read_length(&voice))
        return false;
    instrument->length = voice.length;
    return member_int(json, at, "waveform", 0, WAVEFORM_BOTH_PURE, &instrument->waveform, diag) &&
           member_int(json, at, "releaseStart", 1, voice.length, &instrument->release_start,
                      diag) &&
           member_int(json, at, "sustainStart", 0, instrument->release_start - 1,
                      &instrument->sustain_start, diag) &&
           read_steps(&voice, "volumes", 0, MAX_VOLUME, instrument->volumes) &&
           read_steps(&voice, "frequencies", MIN_OFFSET, MAX_OFFSET, instrument->offsets);
}

static bool read_drum(const json_t *json, const struct place *at, struct drum *drum,
                      struct diag *diag)
{
    struct voice voice = {json, at, 0, diag};
    if (!read_length(&voice))
        return false;
    drum->length = voice.length;
    const json_t *overlay = json_object_get(json, "overlay");
    return (!overlay || value_bool(overlay, AT_KEY(at, "overlay"), &drum->overlay, diag)) &&
           read_steps(&voice, "waveforms", 0, MAX_WAVEFORM, drum->waveforms) &&
           read_steps(&voice, "frequencies", 0, MAX_DRUM_PITCH, drum->pitches) &&
           read_steps(&voice, "volumes", 0, MAX_VOLUME, drum->volumes);
}

bool song_read_voices(const json_t *json, const struct place *at, struct song *song,
                      struct diag *diag)
{
    const json_t *instruments = json_object_get(json, "instruments");
    const json_t *drums = json_object_get(json, "percussion");
    const struct place *instruments_at = AT_KEY(at, "instruments");
    const struct place *drums_at = AT_KEY(at, "percussion");
    if (!value_array(instruments, instruments_at, 0, SONG_INSTRUMENTS, diag) ||
        !value_array(drums, drums_at, 0, SONG_DRUMS, diag))
        return false;

    song->instrument_count = (int)json_array_size(instruments);
    for (int i = 0; i < song->instrument_count; i++)
        if (!read_instrument(json_array_get(instruments, i), AT_INDEX(instruments_at, i),
                             &song->instruments[i], diag))
            return false;
    song->drum_count = (int)json_array_size(drums);
    for (int i = 0; i < song->drum_count; i++)
        if (!read_drum(json_array_get(drums, i), AT_INDEX(drums_at, i), &song->drums[i], diag))
            return false;
    return true;
}
