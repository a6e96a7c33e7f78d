#include "lib/vcs/knock.h"

#include "lib/base/numbers.h"
#include "lib/vcs/song.h"

enum { USUAL_CHANNEL = 1, LOUDEST = 7, SPEED_PER_LOUDNESS = 2000 };

static int count_notes(const struct song *song, int channel, enum note_type type)
{
    const struct track *track = &song->tracks[channel];
    int notes = 0;
    for (int i = 0; i < track->length; i++) {
        const struct pattern *pattern = &song->patterns[track->order[i]];
        for (int row = 0; row < pattern->length; row++)
            notes += pattern->notes[row].type == type;
    }
    return notes;
}

/*
 * A knock in place of a drum or a rest is missed less than one in place of a note. On a tune that
 * the bodies play, it would take the start of every note.
 */
static int channel_to_borrow(const struct song *song, struct sync sync)
{
    if (sync.source == SYNC_CHANNEL &&
        count_notes(song, sync.number, NOTE_MELODIC) > count_notes(song, sync.number, NOTE_DRUM))
        return !sync.number;
    return count_notes(song, 0, NOTE_MELODIC) < count_notes(song, 1, NOTE_MELODIC) ? 0
                                                                                   : USUAL_CHANNEL;
}

int knock_channel(const struct scene *scene)
{
    if (scene->sound_channel != ANY_CHANNEL)
        return scene->sound_channel;
    struct song *song = song_of(scene);
    const int channel = song ? channel_to_borrow(song, scene->sync) : USUAL_CHANNEL;
    song_free(song);
    return channel;
}

bool knock_has_clicks(const struct show *show)
{
    for (int i = 0; i < show->script.count; i++) {
        const struct segment *segment = &show->segments[show->script.entries[i].segment];
        for (int hit = 0; hit < segment->hit_count; hit++)
            if (segment->hits[hit].on_body)
                return true;
    }
    return false;
}

int knock_loudness(const struct hit *hit, bool has_clicks)
{
    const int loudness = int_min(1 + hit->speed / SPEED_PER_LOUDNESS, LOUDEST);
    if (!has_clicks)
        return loudness;
    return hit->on_body ? loudness | 1 : int_max(loudness & ~1, 2);
}
