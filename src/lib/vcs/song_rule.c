#include "lib/vcs/song_rule.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/json/jsontext.h"
#include "lib/json/value.h"
#include "lib/os/file.h"
#include "lib/vcs/song.h"

enum { BETWEEN_50_AND_60_HZ = 55000 };

static void warn_of_tempo(const struct normalizer *normalizer, const struct song *song,
                          const struct place *at)
{
    if (song->is_pal == (normalizer->tv->frames_per_1000_seconds < BETWEEN_50_AND_60_HZ))
        return;
    diag_warn(normalizer->diag, at,
              "the song was made for %s, so its tempo will be %s on \"%s\"; change its speeds in "
              "TIATracker, or set \"tv\" to \"%s\"",
              song->is_pal ? "PAL (50 Hz)" : "NTSC (60 Hz)",
              song->is_pal ? "20% faster" : "17% slower", normalizer->tv->name,
              song->is_pal ? "pal" : "ntsc");
}

/* Its faults are placed in the song's own file. */
static struct song *read_from_file(const json_t *json, const char *path, struct diag *diag)
{
    struct diag outer = *diag;
    snprintf(diag->file, sizeof diag->file, "%s", path);
    struct song *song = song_read(json, NULL, diag);
    memcpy(diag->file, outer.file, sizeof diag->file);
    return song;
}

static json_t *load(const char *path, struct diag *diag)
{
    struct buffer text = {0};
    json_t *json = NULL;
    if (file_read_text(path, MAX_SONG_BYTES, &text, diag))
        json = jsontext_parse(&text, path, diag);
    buffer_free(&text);
    return json;
}

json_t *song_normalize(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    struct diag *diag = normalizer->diag;
    struct song *song = NULL;
    json_t *json = NULL;
    if (json_is_false(value))
        return json_null();
    if (json_is_object(value)) {
        json = json_incref((json_t *)value);
        song = song_read(json, at, diag);
    } else if (json_is_string(value)) {
        const char *path = normalizer_path(normalizer, value, at);
        json = path ? load(path, diag) : NULL;
        song = json ? read_from_file(json, path, diag) : NULL;
    } else {
        value_mismatch(value, at, "the path of a .ttt file", diag);
    }
    /* Once, not again for each part, or in each stage that the document passes. */
    if (song && !diag->part && (diag->input_is_scene || json != value))
        warn_of_tempo(normalizer, song, at);
    bool ok = song != NULL;
    song_free(song);
    return normalized(json, ok);
}
