#include "romlink/vcs/music/music_pack.h"

#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/vcs/link/overlap.h"

/* Events are counted by these kinds, which leave no gaps; stored_kind gives the player's. */
enum { KIND_RELEASE = SONG_INSTRUMENTS + SONG_DRUMS, KIND_SLIDE, KIND_COUNT };
enum { STORED_SLIDE = 0x40, STORED_RELEASE = 0x80 };
enum {
    MELODIC_FLAG = 0x80,
    HOLDS_SHIFT = 6,
    MAX_HOLDS = 3,
    SPELLED_OUT = 63,
    MAX_CODES = 62,
    MAX_PHRASE_BYTES = 63, /* before its end mark */
    EVENT_COUNT = KIND_COUNT << 8,
};

/*
 * Short phrases repeat more often, long ones need fewer addresses: each length is tried. All are
 * even, which keeps odd rows odd. Up to 20 rows, any phrase fits in MAX_PHRASE_BYTES.
 */
static const int phrase_lengths[] = {8, 12, 16, 20, 24, 32, 48, 64, 128};

struct phrase {
    const struct note *notes;
    int length;
    const int *speeds;
};

/* One way to cut the song. An event is its kind * 256 + its value. */
struct cutting {
    const struct song *song;
    const struct voice_codes *voices;
    struct packed_song *packed;
    struct phrase phrases[SONG_TABLE_REACH];
    uint8_t codes[EVENT_COUNT]; /* 0: spelled out */
};

static int stored_kind(int event)
{
    int kind = event >> 8;
    return kind == KIND_RELEASE ? STORED_RELEASE : kind == KIND_SLIDE ? STORED_SLIDE : kind;
}

/* A pitch that no slide can change spares the player two steps on each frame. */
static int stored_pitch(const struct cutting *cutting, struct note note)
{
    if (cutting->packed->needs.slides)
        return note.value;
    bool has_octaves = cutting->song->instruments[note.number].waveform == WAVEFORM_BOTH_PURE;
    return floor_mod(note.value - SONG_OFFSET_BIAS, SONG_LOW_OCTAVE) |
           (has_octaves ? note.value & SONG_LOW_OCTAVE : 0);
}

static int event_of(const struct cutting *cutting, struct note note)
{
    const struct voice_codes *voices = cutting->voices;
    switch (note.type) {
    case NOTE_MELODIC:
        return voices->instruments[note.number] << 8 | MELODIC_FLAG | stored_pitch(cutting, note);
    case NOTE_RELEASE:
        return KIND_RELEASE << 8;
    case NOTE_DRUM:
        return voices->drums[note.number] << 8;
    default:
        return KIND_SLIDE << 8 | floor_mod(note.value, SONG_MAX_PITCH + 1);
    }
}

static int holds_after(const struct phrase *phrase, int row)
{
    int holds = 0;
    while (holds < MAX_HOLDS && ++row < phrase->length && phrase->notes[row].type == NOTE_HOLD)
        holds++;
    return holds;
}

static bool same_speeds(const int *a, const int *b)
{
    return a[0] == b[0] && a[1] == b[1];
}

static bool same_notes(const struct phrase *a, const struct phrase *b)
{
    return a->length == b->length && memcmp(a->notes, b->notes, a->length * sizeof *a->notes) == 0;
}

/* Returns its number, or -1 if there are too many. Only channel 0 cares about speeds. */
static int number_phrase(struct cutting *cutting, struct phrase phrase, int channel)
{
    int *count = &cutting->packed->phrases.count;
    for (int i = 0; i < *count; i++)
        if (same_notes(&cutting->phrases[i], &phrase) &&
            (channel != 0 || same_speeds(cutting->phrases[i].speeds, phrase.speeds)))
            return i;
    if (*count == SONG_TABLE_REACH)
        return -1;
    cutting->phrases[*count] = phrase;
    return (*count)++;
}

static bool cut_track(struct cutting *cutting, int channel, int phrase_length)
{
    const struct track *track = &cutting->song->tracks[channel];
    struct buffer *tables = cutting->packed->tables;
    struct buffer *sequence = &tables[SONG_SEQUENCE_0 + channel];
    for (int i = 0; i < track->length; i++) {
        const struct pattern *pattern = &cutting->song->patterns[track->order[i]];
        if (i == track->loop)
            buffer_add_byte(&tables[SONG_LOOP_ENTRIES], (int)sequence->size);
        for (int row = 0; row < pattern->length; row += phrase_length) {
            struct phrase phrase = {pattern->notes + row,
                                    int_min(phrase_length, pattern->length - row), pattern->speeds};
            int number = number_phrase(cutting, phrase, channel);
            if (number < 0 || sequence->size == SONG_TABLE_REACH)
                return false;
            buffer_add_byte(sequence, number);
        }
    }
    buffer_add_byte(&tables[SONG_LAST_ENTRIES], (int)sequence->size - 1);
    return true;
}

static int row_timer(const struct song_needs *needs, const struct phrase *phrase, int parity)
{
    int frames_left = phrase->speeds[parity] - 1;
    return needs->swing ? 2 * frames_left + 1 - parity : frames_left;
}

/* Call while the phrases are channel 0's alone. */
static void add_timers(struct cutting *cutting)
{
    struct packed_song *packed = cutting->packed;
    struct song_needs *needs = &packed->needs;
    const struct phrase *first = cutting->phrases, *end = first + packed->phrases.count;
    bool has_odd_length = false;
    for (const struct phrase *phrase = first; phrase < end; phrase++) {
        needs->speeds |= !same_speeds(phrase->speeds, first->speeds);
        has_odd_length |= phrase->length % 2;
    }
    needs->swing = needs->speeds || first->speeds[0] != first->speeds[1];
    needs->odd_phrases = needs->swing && has_odd_length;
    for (int parity = 0; parity < 2; parity++) {
        packed->timers[parity] = row_timer(needs, first, parity);
        for (const struct phrase *phrase = first; needs->speeds && phrase < end; phrase++)
            buffer_add_byte(&packed->tables[SONG_EVEN_TIMERS + parity],
                            row_timer(needs, phrase, parity));
    }
}

/* The commonest events get the codes. */
static void assign_codes(struct cutting *cutting)
{
    int uses[EVENT_COUNT] = {0};
    for (int i = 0; i < cutting->packed->phrases.count; i++) {
        const struct phrase *phrase = &cutting->phrases[i];
        for (int row = 0; row < phrase->length; row += 1 + holds_after(phrase, row))
            uses[event_of(cutting, phrase->notes[row])]++;
    }
    for (int code = 1; code <= MAX_CODES; code++) {
        int commonest = 0;
        for (int event = 1; event < EVENT_COUNT; event++)
            if (uses[event] > uses[commonest])
                commonest = event;
        if (uses[commonest] == 0)
            break;
        uses[commonest] = 0;
        cutting->codes[commonest] = (uint8_t)code;
        buffer_add_byte(&cutting->packed->tables[SONG_KINDS], stored_kind(commonest));
        buffer_add_byte(&cutting->packed->tables[SONG_VALUES], commonest);
    }
}

static void encode_phrase(struct cutting *cutting, const struct phrase *phrase,
                          struct buffer *bytes)
{
    for (int row = 0; row < phrase->length; row += 1 + holds_after(phrase, row)) {
        int event = event_of(cutting, phrase->notes[row]), code = cutting->codes[event];
        buffer_add_byte(bytes,
                        holds_after(phrase, row) << HOLDS_SHIFT | (code ? code : SPELLED_OUT));
        if (!code) {
            cutting->packed->needs.spelled = true;
            buffer_add_byte(bytes, stored_kind(event));
            buffer_add_byte(bytes, event);
        }
    }
    buffer_add_byte(bytes, 0);
}

static bool add_phrases(struct cutting *cutting)
{
    struct packed_song *packed = cutting->packed;
    bool fits = true;
    for (int i = 0; fits && i < packed->phrases.count; i++) {
        struct buffer bytes = {0};
        encode_phrase(cutting, &cutting->phrases[i], &bytes);
        fits = bytes.size <= MAX_PHRASE_BYTES + 1;
        packed->phrases.of[i] = overlap_add(&packed->tables[SONG_PHRASES], bytes.data, bytes.size);
        buffer_free(&bytes);
    }
    return fits;
}

static bool pack_notes(const struct song *song, const struct voice_codes *voices, int phrase_length,
                       struct packed_song *packed)
{
    struct cutting cutting = {.song = song, .voices = voices, .packed = packed};
    if (!cut_track(&cutting, 0, phrase_length))
        return false;
    add_timers(&cutting);
    if (!cut_track(&cutting, 1, phrase_length))
        return false;
    assign_codes(&cutting);
    return add_phrases(&cutting);
}

bool song_pack(const struct song *song, const struct place *at, struct packed_song *packed,
               struct diag *diag)
{
    int best_bytes = 0;
    *packed = (struct packed_song){0};
    for (int i = 0; i < COUNT_OF(phrase_lengths); i++) {
        struct packed_song trial = {0};
        struct voice_codes voices = song_pack_voices(song, &trial);
        if (pack_notes(song, &voices, phrase_lengths[i], &trial) &&
            (best_bytes == 0 || packed_song_bytes(&trial) < best_bytes)) {
            packed_song_free(packed);
            *packed = trial;
            best_bytes = packed_song_bytes(packed);
        } else {
            packed_song_free(&trial);
        }
    }
    if (best_bytes > 0)
        return true;
    diag_error(diag, AT_KEY(at, "channels"),
               "the song is too long for the player, which holds %d phrases of up to %d notes on "
               "each channel, and as many different ones in all",
               SONG_TABLE_REACH, MAX_PHRASE_BYTES);
    return diag_hint(diag, "shorten the sequences, and repeat with a goto");
}

void packed_song_free(struct packed_song *packed)
{
    for (int i = 0; i < SONG_TABLE_COUNT; i++)
        buffer_free(&packed->tables[i]);
}

int packed_song_bytes(const struct packed_song *packed)
{
    int bytes = 2 * (packed->voices.count + packed->phrases.count);
    for (int i = 0; i < SONG_TABLE_COUNT; i++)
        bytes += (int)packed->tables[i].size;
    return bytes;
}
