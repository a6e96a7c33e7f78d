/* The song's tables, for music.asm. */
#include "lib/sync/beats.h"
#include "romlink/vcs/link/module.h"
#include "romlink/vcs/music/music_pack.h"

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
    return linkage_add_table(linkage, name, "music", HOME_FAR, false);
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

static void define_needs(const struct song_needs *needs, struct linkage *linkage)
{
    linkage_define(linkage, "pfSongHasDrums", needs->drums);
    linkage_define(linkage, "pfSongHasOverlays", needs->overlays);
    linkage_define(linkage, "pfSongHasReleases", needs->releases);
    linkage_define(linkage, "pfSongHasSlides", needs->slides);
    linkage_define(linkage, "pfSongHasOctaves", needs->octaves);
    linkage_define(linkage, "pfSongHasSpelled", needs->spelled);
    linkage_define(linkage, "pfSongHasSpeeds", needs->speeds);
    linkage_define(linkage, "pfSongHasSwing", needs->swing);
    linkage_define(linkage, "pfSongHasOddPhrases", needs->odd_phrases);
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
    linkage_define(linkage, "pfSongEvenTimer", packed->timers[0]);
    linkage_define(linkage, "pfSongOddTimer", packed->timers[1]);
    define_needs(&packed->needs, linkage);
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

static bool link_music(const struct module_job *job)
{
    const struct script *script = &job->part->show->script;
    struct song *song = beats_song(job->scene, script->length, script->loop);
    bool ok = link_song(song, job->key, job->linkage, job->diag);
    song_free(song);
    return ok;
}

static bool has_music(const struct scene *scene)
{
    return scene->has_music;
}

const struct vcs_feature music_feature = {
    .flag = "pfHasMusic",
    .sources = {"music/music.asm"},
    .is_used = has_music,
    .link = link_music,
    .is_lasting = true,
};
