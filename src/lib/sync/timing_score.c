#include "lib/sync/timing_score.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/coco3/camera.h"
#include "lib/sync/body_hit_count.h"
#include "lib/sync/strong_hits.h"

static void strike_beats(struct timing_score *score, int frame)
{
    const struct beats *beats = &score->beats;
    for (int near = frame - BEAT_TOLERANCE; near <= frame + BEAT_TOLERANCE; near++) {
        const int in_pass = beats->loop ? floor_mod(near, beats->length) : near;
        const int beat = beats_first_from(beats, in_pass);
        if (beat < beats->count && beats->frames[beat] == in_pass) {
            score->struck_count += !score->is_struck[beat];
            score->is_struck[beat] = true;
        }
    }
}

/* Without a camera, every hit of a segment counts as being in view. */
static void add_hits(struct timing_score *score, const struct show *show,
                     const struct camera *camera, int index)
{
    const struct entry *entry = &show->script.entries[index];
    const struct segment *segment = &show->segments[entry->segment];
    struct strong_hit_filter filter = strong_hit_filter_for(&show->scene);
    for (const struct hit *hit = segment->hits; hit < segment->hits + segment->hit_count; hit++) {
        const int frame = entry->start + hit->frame;
        const bool is_in_view = !camera || camera_sees(camera, frame, &show->sprites[segment->body],
                                                       &segment->frames[hit->frame]);
        if (!is_in_view || !hit_is_strong(&filter, hit))
            continue;
        const bool is_on_beat = beats_distance(&score->beats, frame) <= BEAT_TOLERANCE;
        score->hits[score->hit_count++] = (struct played_hit){
            show->script.loop ? frame % show->script.length : frame, index, hit->frame, is_on_beat};
        score->on_beat_count += is_on_beat;
        score->body_hit_count +=
            body_hit_counts(&show->scene, show->segments, show->segment_count, segment, hit);
        strike_beats(score, frame);
    }
}

struct timing_score timing_score_of(const struct show *show)
{
    const struct script *script = &show->script;
    struct timing_score score = {.beats = beats_of(&show->scene, script->length, script->loop)};
    size_t most_hits = 0;
    for (int i = 0; i < script->count; i++)
        most_hits += (size_t)show->segments[script->entries[i].segment].hit_count;
    score.hits = NEW_ARRAY(struct played_hit, most_hits);
    score.is_struck = NEW_ARRAY(bool, score.beats.count);

    struct camera camera;
    const bool hides_some = camera_open(&camera, show, &(struct diag){0}) && !camera.is_whole;
    for (int i = 0; i < script->count; i++)
        add_hits(&score, show, hides_some ? &camera : NULL, i);
    camera_close(&camera);
    return score;
}

void timing_score_free(struct timing_score *score)
{
    beats_free(&score->beats);
    free(score->is_struck);
    free(score->hits);
}
