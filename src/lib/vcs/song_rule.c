#include "lib/vcs/song_rule.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/json/jsontext.h"
#include "lib/json/value.h"
#include "lib/os/file.h"
#include "lib/vcs/song_cursor.h"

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

/* To the end of that many of channel 0's patterns, the one that plays at `start` included. */
static int frames_of_patterns(const struct song *song, int start, int patterns)
{
    struct song_cursor cursor = {.song = song};
    while (patterns > 0 && cursor.frame - start <= MAX_SHOW_FRAMES) {
        song_cursor_advance(&cursor);
        patterns -= cursor.frame > start && cursor.pattern_rows[0] == 0;
    }
    return cursor.frame - start;
}

json_t *song_patterns_normalize(struct normalizer *normalizer, const json_t *value,
                                const struct place *at)
{
    struct diag *diag = normalizer->diag;
    int patterns;
    if (!value_int(value, at, 1, SONG_MAX_ENTRIES, &patterns, diag))
        return NULL;
    struct song *song =
        song_read(json_object_get(normalizer->scene, "music"), NULL, &(struct diag){0});
    if (!song) {
        diag_error(diag, at, "there is no \"music\" to count patterns of");
        return NULL;
    }
    const int start = (int)json_integer_value(json_object_get(normalizer->scene, "music_start"));
    const int frames = frames_of_patterns(song, start, patterns);
    song_free(song);
    json_object_set_new(normalizer->scene, "show_frames", json_integer(frames));
    return normalized(json_null(),
                      frames <= MAX_SHOW_FRAMES ||
                          diag_error(diag, at, "they last longer than a show's limit of %d frames",
                                     MAX_SHOW_FRAMES));
}
