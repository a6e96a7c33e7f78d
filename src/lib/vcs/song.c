#include "lib/vcs/song.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/vcs/song_voices.h"

enum { DEFAULT_PATTERN_SPEED = 3, NO_GOTO = -1 };

struct song_reader {
    const json_t *json;
    const struct place *at;
    struct song *song;
    bool global_speed;
    int speeds[2];
    struct diag *diag;
};

/* An index into the song's list `list`, which has `count` items. */
static bool read_reference(const json_t *object, const struct place *at, const char *key,
                           const char *list, int count, int *index, struct diag *diag)
{
    if (!member_int(object, at, key, 0, INT32_MAX, index, diag))
        return false;
    if (*index < count)
        return true;
    diag_error(diag, AT_KEY(at, key), "found %d, but \"%s\" has %d item%s", *index, list, count,
               count == 1 ? "" : "s");
    return diag_hint(diag, "name one that is there; they count from 0");
}

/* The tracker counts rows from 1, so its odd rows are our 0, 2, 4... */
static const char *const speed_keys[2] = {"oddspeed", "evenspeed"};

static bool check_version(const json_t *json, const struct place *at, struct diag *diag)
{
    const json_t *version = json_object_get(json, "version");
    return json_number_value(version) == 1 ||
           value_mismatch(version, AT_KEY(at, "version"), "1", diag);
}

static bool read_header(struct song_reader *reader)
{
    const json_t *json = reader->json, *global = json_object_get(json, "globalspeed");
    const struct place *at = reader->at;
    struct diag *diag = reader->diag;
    int tv;
    if (!value_object(json, at, diag) || !check_version(json, at, diag))
        return diag_hint(diag, "give a song that TIATracker saved as a .ttt file");
    if (!value_choice(json_object_get(json, "tvmode"), AT_KEY(at, "tvmode"),
                      (const char *const[]){"pal", "ntsc", NULL}, &tv, diag))
        return false;
    reader->song->is_pal = tv == 0;
    for (int i = 0; i < 2; i++)
        if (!member_int(json, at, speed_keys[i], 1, SONG_MAX_SPEED, &reader->speeds[i], diag))
            return false;
    reader->global_speed = true;
    return !global || value_bool(global, AT_KEY(at, "globalspeed"), &reader->global_speed, diag);
}

/* The tracker leaves stale numbers in the keys that a type does not use. */
static bool read_note(const struct song *song, const json_t *json, const struct place *at,
                      struct note *note, struct diag *diag)
{
    int type;
    if (!value_object(json, at, diag) ||
        !member_int(json, at, "type", NOTE_HOLD, NOTE_SLIDE, &type, diag))
        return false;
    note->type = (enum note_type)type;
    switch (note->type) {
    case NOTE_MELODIC:
        return read_reference(json, at, "number", "instruments", song->instrument_count,
                              &note->number, diag) &&
               member_int(json, at, "value", 0, SONG_MAX_PITCH, &note->value, diag);
    case NOTE_DRUM:
        return read_reference(json, at, "number", "percussion", song->drum_count, &note->number,
                              diag);
    case NOTE_SLIDE:
        return member_int(json, at, "value", -SONG_MAX_PITCH, SONG_MAX_PITCH, &note->value, diag);
    default:
        return true;
    }
}

static bool read_pattern(const struct song_reader *reader, const json_t *json,
                         const struct place *at, struct pattern *pattern)
{
    struct diag *diag = reader->diag;
    const json_t *notes = json_object_get(json, "notes");
    const struct place *notes_at = AT_KEY(at, "notes");
    if (!value_object(json, at, diag) || !value_array(notes, notes_at, 1, SONG_MAX_ROWS, diag))
        return false;
    for (int i = 0; i < 2; i++) {
        pattern->speeds[i] = reader->global_speed ? reader->speeds[i] : DEFAULT_PATTERN_SPEED;
        if (!reader->global_speed &&
            !optional_int(json, at, speed_keys[i], 1, SONG_MAX_SPEED, &pattern->speeds[i], diag))
            return false;
    }
    pattern->length = (int)json_array_size(notes);
    pattern->notes = NEW_ARRAY(struct note, pattern->length);
    for (int i = 0; i < pattern->length; i++)
        if (!read_note(reader->song, json_array_get(notes, i), AT_INDEX(notes_at, i),
                       &pattern->notes[i], diag))
            return false;
    return true;
}

static bool read_patterns(const struct song_reader *reader)
{
    struct song *song = reader->song;
    const json_t *list = json_object_get(reader->json, "patterns");
    const struct place *at = AT_KEY(reader->at, "patterns");
    if (!value_array(list, at, 1, SONG_MAX_PATTERNS, reader->diag))
        return false;
    song->pattern_count = (int)json_array_size(list);
    song->patterns = NEW_ARRAY(struct pattern, song->pattern_count);
    for (int i = 0; i < song->pattern_count; i++)
        if (!read_pattern(reader, json_array_get(list, i), AT_INDEX(at, i), &song->patterns[i]))
            return false;
    return true;
}

struct sequence {
    int length, start;
    int patterns[SONG_MAX_ENTRIES], gotos[SONG_MAX_ENTRIES];
};

static bool read_entries(const struct song_reader *reader, const json_t *list,
                         const struct place *at, struct sequence *sequence)
{
    struct diag *diag = reader->diag;
    if (!value_array(list, at, 1, SONG_MAX_ENTRIES, diag))
        return false;
    sequence->length = (int)json_array_size(list);
    for (int i = 0; i < sequence->length; i++) {
        const json_t *entry = json_array_get(list, i);
        const struct place *entry_at = AT_INDEX(at, i);
        sequence->gotos[i] = NO_GOTO;
        if (!value_object(entry, entry_at, diag) ||
            !read_reference(entry, entry_at, "patternindex", "patterns",
                            reader->song->pattern_count, &sequence->patterns[i], diag) ||
            !optional_int(entry, entry_at, "gototarget", NO_GOTO, sequence->length - 1,
                          &sequence->gotos[i], diag))
            return false;
    }
    return true;
}

/* Follows the sequence until an entry comes round again. */
static void follow(const struct sequence *sequence, struct track *track)
{
    int played_as[SONG_MAX_ENTRIES] = {0}; /* from 1 */
    int entry = sequence->start;
    track->order = NEW_ARRAY(int, sequence->length);
    while (!played_as[entry]) {
        track->order[track->length++] = sequence->patterns[entry];
        played_as[entry] = track->length;
        if (sequence->gotos[entry] != NO_GOTO)
            entry = sequence->gotos[entry];
        else if (++entry == sequence->length)
            entry = sequence->start;
    }
    track->loop = played_as[entry] - 1;
}

static bool read_tracks(const struct song_reader *reader)
{
    static const char *const start_keys[SONG_CHANNELS] = {"startpattern0", "startpattern1"};
    const json_t *channels = json_object_get(reader->json, "channels");
    const struct place *channels_at = AT_KEY(reader->at, "channels");
    if (!value_array(channels, channels_at, SONG_CHANNELS, SONG_CHANNELS, reader->diag))
        return false;
    for (int i = 0; i < SONG_CHANNELS; i++) {
        const json_t *channel = json_array_get(channels, i);
        const struct place *at = AT_INDEX(channels_at, i);
        struct sequence sequence = {0};
        if (!value_object(channel, at, reader->diag) ||
            !read_entries(reader, json_object_get(channel, "sequence"), AT_KEY(at, "sequence"),
                          &sequence) ||
            !optional_int(reader->json, reader->at, start_keys[i], 0, sequence.length - 1,
                          &sequence.start, reader->diag))
            return false;
        follow(&sequence, &reader->song->tracks[i]);
    }
    return true;
}

/* Other waveforms wrap at 32, but for this one the pitch also picks AUDC, so it has two ends. */
enum { NOT_BOTH_PURE = -1 };

static bool check_slides_in(const struct song_reader *reader, int index, int *pitch)
{
    const struct song *song = reader->song;
    const struct pattern *pattern = &song->patterns[index];
    for (int row = 0; row < pattern->length; row++) {
        struct note note = pattern->notes[row];
        if (note.type == NOTE_MELODIC || note.type == NOTE_DRUM) {
            bool both_pure = note.type == NOTE_MELODIC &&
                             song->instruments[note.number].waveform == WAVEFORM_BOTH_PURE;
            *pitch = both_pure ? note.value : NOT_BOTH_PURE;
        } else if (note.type == NOTE_SLIDE && *pitch != NOT_BOTH_PURE) {
            *pitch += note.value;
            if (*pitch >= 0 && *pitch <= SONG_MAX_PITCH)
                continue;
            const struct place *at = AT_INDEX(AT_KEY(reader->at, "patterns"), index);
            diag_error(reader->diag, AT_KEY(AT_INDEX(AT_KEY(at, "notes"), row), "value"),
                       "this slide takes the note to %d, but waveform %d has only 0 to %d", *pitch,
                       WAVEFORM_BOTH_PURE, SONG_MAX_PITCH);
            return diag_hint(reader->diag, "slide less far, or start the note again before it");
        }
    }
    return true;
}

/* A loop of nothing but slides may creep, so it is played until it starts as it did before. */
static bool check_slides(const struct song_reader *reader, const struct track *track)
{
    int pitch = NOT_BOTH_PURE, pitch_at_loop = NOT_BOTH_PURE, first = 0;
    do {
        for (int i = first; i < track->length; i++) {
            if (i == track->loop)
                pitch_at_loop = pitch;
            if (!check_slides_in(reader, track->order[i], &pitch))
                return false;
        }
        first = track->loop;
    } while (pitch != pitch_at_loop);
    return true;
}

struct song *song_read(const json_t *json, const struct place *at, struct diag *diag)
{
    struct song *song = NEW_ARRAY(struct song, 1);
    struct song_reader reader = {.json = json, .at = at, .song = song, .diag = diag};
    if (read_header(&reader) && song_read_voices(json, at, song, diag) && read_patterns(&reader) &&
        read_tracks(&reader) && check_slides(&reader, &song->tracks[0]) &&
        check_slides(&reader, &song->tracks[1]))
        return song;
    song_free(song);
    return NULL;
}

struct song *song_of(const struct scene *scene)
{
    return song_read(json_object_get(scene->json, "music"), NULL, &(struct diag){0});
}

void song_free(struct song *song)
{
    if (!song)
        return;
    for (int i = 0; i < song->pattern_count; i++)
        free(song->patterns[i].notes);
    free(song->patterns);
    for (int i = 0; i < SONG_CHANNELS; i++)
        free(song->tracks[i].order);
    free(song);
}

static int count_rows(const struct song *song, const struct track *track)
{
    int rows = 0;
    for (int i = 0; i < track->length; i++)
        rows += song->patterns[track->order[i]].length;
    return rows;
}

int song_frames(const struct song *song)
{
    const struct track *leader = &song->tracks[0];
    int rows = int_max(count_rows(song, leader), count_rows(song, &song->tracks[1]));
    int frames = 0;
    for (int i = 0; rows > 0; i = i + 1 < leader->length ? i + 1 : leader->loop) {
        const struct pattern *pattern = &song->patterns[leader->order[i]];
        for (int row = 0; row < pattern->length && rows > 0; row++, rows--)
            frames += pattern->speeds[row % 2];
    }
    return frames;
}
