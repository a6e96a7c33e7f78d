#include "lib/sync/sync_rule.h"

#include "lib/json/value.h"
#include "lib/sync/beats.h"

enum { MAX_BEAT_SPACING = 1000, MAX_BEAT_OFFSET = 1000 };

static const struct key keys[] = {
    {"frames", NULL, .least = 1, .most = MAX_BEAT_SPACING, .is_whole = true},
    {"rows", NULL, .least = 1, .most = MAX_BEAT_SPACING, .is_whole = true},
    {"channel", NULL, .least = 0, .most = SONG_CHANNELS - 1, .is_whole = true},
    {"offset", "0", .least = -MAX_BEAT_OFFSET, .most = MAX_BEAT_OFFSET, .is_whole = true},
    {0},
};

static bool hint_at_examples(struct diag *diag)
{
    return diag_hint(diag, "{\"frames\": 12} has a beat every 12 frames, and {\"channel\": 0} one "
                           "on each note of that channel");
}

static bool check_one_source(const json_t *sync, const struct place *at, struct diag *diag)
{
    const int count = !!json_object_get(sync, "frames") + !!json_object_get(sync, "rows") +
                      !!json_object_get(sync, "channel");
    if (count == 1)
        return true;
    diag_error(diag, at, "give %s of \"frames\", \"rows\" and \"channel\"",
               count ? "only one" : "one");
    return hint_at_examples(diag);
}

static bool starts_a_note(const struct song *song, int channel)
{
    const struct track *track = &song->tracks[channel];
    for (int i = 0; i < track->length; i++) {
        const struct pattern *pattern = &song->patterns[track->order[i]];
        for (int row = 0; row < pattern->length; row++)
            if (note_is_struck(pattern->notes[row]))
                return true;
    }
    return false;
}

static bool check_song(const struct normalizer *normalizer, const json_t *json,
                       const struct place *at)
{
    struct diag *diag = normalizer->diag;
    const json_t *music = json_object_get(normalizer->scene, "music");
    const json_t *channel = json_object_get(json, "channel");
    if (json_object_get(json, "frames"))
        return true;
    if (!music) {
        diag_error(diag, AT_KEY(at, channel ? "channel" : "rows"),
                   "this takes the beats from \"music\", and the scene has none");
        return diag_hint(diag, "\"sync\": {\"frames\": 12} needs no song");
    }
    if (!channel)
        return true;
    const int number = (int)json_number_value(channel);
    struct song *song = song_read(music, AT_SCENE("music"), diag);
    const bool has_notes = starts_a_note(song, number), other_has = starts_a_note(song, !number);
    song_free(song);
    if (has_notes)
        return true;
    diag_error(diag, AT_KEY(at, "channel"), "channel %d of the song plays no note or drum", number);
    return other_has ? diag_hint(diag, "follow channel %d", !number)
                     : diag_hint(diag, "follow its \"rows\" instead");
}

/* A show that follows the song lasts as long as that, and has as many drops as it needs. */
static void take_defaults_from_song(json_t *defaults)
{
    json_object_set_new(defaults, "show_seconds", json_integer(0));
    json_object_del(json_object_get(defaults, "search"), "count");
}

json_t *sync_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    if (json_is_false(value))
        return json_null();
    if (!value_object(value, at, normalizer->diag))
        return normalized(NULL, hint_at_examples(normalizer->diag));
    json_t *sync = normalize_object(normalizer, value, NULL, keys, at);
    if (sync && !json_object_get(sync, "frames"))
        take_defaults_from_song(normalizer->defaults);
    return normalized(sync, sync && check_one_source(sync, at, normalizer->diag) &&
                                check_song(normalizer, sync, at));
}
