#include "search/groups/group_score.h"

#include <limits.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/sync/rhythm.h"
#include "shuffle/sync/sync_extent.h"

/* A score is in thousandths of a body on screen. */
enum {
    A_BODY = 1000,
    A_HIT_A_SECOND = 1500,
    ENOUGH_HITS = 40,     /* tenths a second: more would be a rattle */
    A_BYTE_A_SECOND = 30, /* of one body's motion */
    A_SCARCE_BYTE = 250,  /* the same, in a cartridge that is to be filled */
    A_MISSED_BEAT = 2000,
    A_SECOND_IN_TIME = 3000, /* before the first missed beat */
};

struct group_scorer *group_scorer_new(const struct show *show, int drops, bool saves_bytes)
{
    struct group_scorer *scorer = NEW_ARRAY(struct group_scorer, 1);
    scorer->show = show;
    scorer->saves_bytes = saves_bytes;
    scorer->tracks = tracks_new(&show->scene, show->sprites);
    if (show->scene.sync.source != SYNC_NONE)
        scorer->beats = beat_map_of(&show->scene, sync_extent_of(show, drops).length);
    return scorer;
}

void group_scorer_free(struct group_scorer *scorer)
{
    tracks_free(scorer->tracks);
    beat_map_free(&scorer->beats);
    free(scorer);
}

static void track_group(struct tracks *tracks, const struct group_trial *trial,
                        struct tracked_group *group)
{
    int start = INT_MAX;
    for (int i = 0; i < trial->count; i++)
        start = int_min(start, segment_group_frame(&trial->segments[i]));
    group->count = trial->count;
    for (int i = 0; i < trial->count; i++) {
        group->first_track = tracks_add(tracks, &trial->segments[i]) - i;
        group->offsets[i] = segment_group_frame(&trial->segments[i]) - start;
    }
}

static int group_delay(const struct tracks *tracks, const struct tracked_group *leader,
                       const struct tracked_group *follower)
{
    int delay = 0;
    for (int a = 0; a < leader->count; a++)
        for (int b = 0; b < follower->count; b++)
            delay = int_max(
                delay, tracks_delay(tracks, leader->first_track + a, follower->first_track + b) +
                           leader->offsets[a] - follower->offsets[b]);
    return delay;
}

void group_scorer_add_neighbour(struct group_scorer *scorer, const struct group_trial *trial)
{
    if (scorer->neighbour_count == MOST_NEIGHBOURS)
        return;
    struct tracked_group *added = &scorer->neighbours[scorer->neighbour_count];
    track_group(scorer->tracks, trial, added);
    scorer->own_delays[scorer->neighbour_count++] = group_delay(scorer->tracks, added, added);
}

/*
 * The frames by which the group lengthens a show: its mean wait after a neighbour, plus theirs
 * after it, less the wait of a neighbour after itself.
 */
static int frames_taken(const struct group_scorer *scorer, const struct group_trial *trial,
                        const struct tracked_group *own)
{
    const struct tracks *tracks = scorer->tracks;
    int sum = 2 * group_delay(tracks, own, own);
    for (int i = 0; i < scorer->neighbour_count; i++) {
        const struct tracked_group *other = &scorer->neighbours[i];
        sum += group_delay(tracks, own, other) + group_delay(tracks, other, own) -
               scorer->own_delays[i];
    }
    const int room = int_max(scorer->show->scene.max_on_screen - 1, 1);
    return int_max(sum / (scorer->neighbour_count + 2), trial->frames / room + 1);
}

/* A hit between two bodies is a hit of each, so it weighs twice. */
static int timing_at(const struct group_scorer *scorer, const struct rhythm *rhythm, int start)
{
    int misses = 0, first_miss = rhythm->length;
    for (int i = 0; i < rhythm->hit_count; i++)
        if (scorer->beats.distances[start + rhythm->hits[i]] > BEAT_TOLERANCE) {
            misses++;
            first_miss = int_min(first_miss, rhythm->hits[i]);
        }
    const int rate = scorer->show->scene.field.frames_per_1000_seconds;
    const int64_t frames_out = rhythm->length - first_miss;
    return -misses * A_MISSED_BEAT - (int)(frames_out * 1000 * A_SECOND_IN_TIME / rate);
}

/* At the best of the starts near its place. */
static int timing(const struct group_scorer *scorer, const struct group_trial *trial,
                  const struct tracked_group *own, int percent)
{
    struct rhythm rhythm = {0};
    for (int i = 0; i < trial->count; i++)
        rhythm_add(&rhythm, &scorer->show->scene, &trial->segments[i], own->offsets[i]);
    const int first = (int)((int64_t)scorer->beats.beats.length * percent / 100);
    int best = INT_MIN / 2;
    for (int start = first;
         start < first + WINDOW_FRAMES && start + rhythm.length <= scorer->beats.size; start++)
        best = int_max(best, timing_at(scorer, &rhythm, start));
    rhythm_free(&rhythm);
    return best;
}

int group_score(const struct group_scorer *scorer, const struct group_trial *trial, int bytes,
                int percent)
{
    struct tracked_group own;
    track_group(scorer->tracks, trial, &own);
    const int64_t taken = frames_taken(scorer, trial, &own);
    for (int i = 0; i < trial->count; i++)
        tracks_remove_last(scorer->tracks);

    const int64_t rate = scorer->show->scene.field.frames_per_1000_seconds;
    const int milli_hits = int_min((int)(trial->body_hits * rate / taken), ENOUGH_HITS * 100);
    const int64_t byte_cost = scorer->saves_bytes ? A_SCARCE_BYTE : A_BYTE_A_SECOND;
    return (int)(trial->frames * A_BODY / taken) + milli_hits * A_HIT_A_SECOND / 1000 -
           (int)(bytes * byte_cost * rate / 1000 / trial->frames) +
           (scorer->beats.size ? timing(scorer, trial, &own, percent) : 0);
}
