#include "romlink/vcs/link/extras.h"

#include "romlink/vcs/music/music_pack.h"

enum { DEFAULT_SOUND_CHANNEL = 1 };

static const char *const table_names[SONG_TABLE_COUNT] = {
    [ENVELOPES] = "pfEnvelopes",
    [VOICE_STARTS] = "pfVoiceStarts",
    [INSTRUMENT_SUSTAINS] = "pfInstrumentSustains",
    [INSTRUMENT_RELEASES] = "pfInstrumentReleases",
    [INSTRUMENT_WAVEFORMS] = "pfInstrumentWaveforms",
    [SONG_KINDS] = "pfSongKinds",
    [SONG_VALUES] = "pfSongValues",
    [SONG_SEQUENCE_0] = "pfSongSequence0",
    [SONG_SEQUENCE_1] = "pfSongSequence1",
    [SONG_LAST_ENTRIES] = "pfSongLastEntries",
    [SONG_LOOP_ENTRIES] = "pfSongLoopEntries",
    [SONG_EVEN_TIMERS] = "pfSongEvenTimers",
    [SONG_ODD_TIMERS] = "pfSongOddTimers",
    [SONG_PHRASES] = "pfSongPhrases",
};

static int add_table(struct linkage *linkage, const char *name)
{
    return linkage_add_table(linkage, name, "music", HOME_EXTRAS, false);
}

static void add_addresses(struct linkage *linkage, const char *low_name, const char *high_name,
                          int target, const struct offsets *offsets)
{
    int low = add_table(linkage, low_name), high = add_table(linkage, high_name);
    for (int i = 0; i < offsets->count; i++) {
        linkage_add_pointer(linkage, low, POINTER_LOW, target, offsets->of[i]);
        linkage_add_pointer(linkage, high, POINTER_HIGH, target, offsets->of[i]);
    }
}

static void add_song(const struct packed_song *packed, int key, struct linkage *linkage)
{
    int tables[SONG_TABLE_COUNT];
    for (int i = 0; i < SONG_TABLE_COUNT; i++) {
        tables[i] = add_table(linkage, table_names[i]);
        buffer_add(linkage_bytes(linkage, tables[i]), buffer_text(&packed->tables[i]),
                   packed->tables[i].size);
    }
    linkage_apply_key(linkage, tables[ENVELOPES], key);
    linkage_apply_key(linkage, tables[SONG_PHRASES], key);
    add_addresses(linkage, "pfVoicesLow", "pfVoicesHigh", tables[ENVELOPES], &packed->voices);
    add_addresses(linkage, "pfSongPhrasesLow", "pfSongPhrasesHigh", tables[SONG_PHRASES],
                  &packed->phrases);
    linkage_define(linkage, "pfSongSpeedMask", packed->speeds_vary ? 0xFF : 0);
}

static int count_notes(const struct song *song, int channel)
{
    const struct track *track = &song->tracks[channel];
    int notes = 0;
    for (int i = 0; i < track->length; i++) {
        const struct pattern *pattern = &song->patterns[track->order[i]];
        for (int row = 0; row < pattern->length; row++)
            notes += pattern->notes[row].type == NOTE_MELODIC;
    }
    return notes;
}

/* A knock in place of a drum or a rest is missed less than one in place of a note. */
static int sound_channel(const struct scene *scene, const struct song *song)
{
    const json_t *chosen = json_object_get(scene->json, "sound_channel");
    if (chosen)
        return (int)json_number_value(chosen);
    return song && count_notes(song, 0) < count_notes(song, 1) ? 0 : DEFAULT_SOUND_CHANNEL;
}

static bool link_song(const struct song *song, int key, struct linkage *linkage, struct diag *diag)
{
    struct packed_song packed;
    bool ok = song_pack(song, AT_SCENE("music"), &packed, diag);
    if (ok)
        add_song(&packed, key, linkage);
    packed_song_free(&packed);
    return ok;
}

bool link_audio(const struct scene *scene, int key, struct linkage *linkage, struct diag *diag)
{
    const json_t *music = json_object_get(scene->json, "music");
    struct song *song = music ? song_read(music, AT_SCENE("music"), diag) : NULL;
    bool ok = !music || (song && link_song(song, key, linkage, diag));
    if (scene->has_sound)
        linkage_define(linkage, "pfSoundChannel", sound_channel(scene, song));
    song_free(song);
    return ok;
}
