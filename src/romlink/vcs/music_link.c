#include "romlink/vcs/extras.h"

#include "romlink/vcs/music_pack.h"

enum { DEFAULT_SOUND_CHANNEL = 1 };

static const char *const table_names[SONG_TABLE_COUNT] = {
    [INSTRUMENT_STARTS] = "pfInstrumentStarts",
    [INSTRUMENT_SUSTAINS] = "pfInstrumentSustains",
    [INSTRUMENT_RELEASES] = "pfInstrumentReleases",
    [INSTRUMENT_LASTS] = "pfInstrumentLasts",
    [INSTRUMENT_WAVEFORMS] = "pfInstrumentWaveforms",
    [INSTRUMENT_STEPS] = "pfInstrumentSteps",
    [DRUM_SOUNDS] = "pfDrumSounds",
    [DRUM_PITCHES] = "pfDrumPitches",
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

static void add_song(const struct packed_song *packed, struct linkage *linkage)
{
    int tables[SONG_TABLE_COUNT];
    for (int i = 0; i < SONG_TABLE_COUNT; i++) {
        tables[i] = add_table(linkage, table_names[i]);
        buffer_add(linkage_bytes(linkage, tables[i]), buffer_text(&packed->tables[i]),
                   packed->tables[i].size);
    }
    int low = add_table(linkage, "pfSongPhrasesLow");
    int high = add_table(linkage, "pfSongPhrasesHigh");
    for (int i = 0; i < packed->phrase_count; i++) {
        int offset = packed->phrase_offsets[i];
        linkage_add_pointer(linkage, low, POINTER_LOW, tables[SONG_PHRASES], offset);
        linkage_add_pointer(linkage, high, POINTER_HIGH, tables[SONG_PHRASES], offset);
    }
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

static bool link_song(const struct song *song, struct linkage *linkage, struct diag *diag)
{
    struct packed_song packed;
    bool ok = song_pack(song, AT_SCENE("music"), &packed, diag);
    if (ok)
        add_song(&packed, linkage);
    packed_song_free(&packed);
    return ok;
}

bool link_audio(const struct scene *scene, struct linkage *linkage, struct diag *diag)
{
    const json_t *music = json_object_get(scene->json, "music");
    struct song *song = music ? song_read(music, AT_SCENE("music"), diag) : NULL;
    bool ok = !music || (song && link_song(song, linkage, diag));
    if (scene->has_sound)
        linkage_define(linkage, "pfSoundChannel", sound_channel(scene, song));
    song_free(song);
    return ok;
}
