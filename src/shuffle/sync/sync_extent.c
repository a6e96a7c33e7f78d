#include "shuffle/sync/sync_extent.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/coco3/camera.h"
#include "lib/sync/beats.h"
#include "shuffle/sync/beat_task.h"

static int frames_in(const struct scene *scene, double seconds)
{
    return (int)ceil_div(scaled(seconds, 1000) * scene->field.frames_per_1000_seconds, 1000 * 1000);
}

static int longest_fall(const struct scene *scene)
{
    return int_max(1, frames_in(scene, scene->search_seconds[1]));
}

/* A cued body needs time to leave a show that ends. */
static int least_for_cues(const struct scene *scene)
{
    int least = 0;
    for (int i = 0; i < scene->cue_count; i++)
        least = int_max(least, scene->cues[i].frame + (scene->loop ? 1 : longest_fall(scene)));
    return least;
}

/* No shot starts while a group is being launched, so the groups' delays add up. */
static int least_for_groups(const struct scene *scene)
{
    int *spans = NEW_ARRAY(int, scene->drop_count + 1), total = 0;
    for (const struct drop *drop = scene->drops; drop < scene->drops + scene->drop_count; drop++)
        if (drop->group != NO_GROUP && drop->delay > spans[drop->group]) {
            total += drop->delay - spans[drop->group];
            spans[drop->group] = drop->delay;
        }
    free(spans);
    return total + longest_fall(scene);
}

static int song_length(const struct scene *scene)
{
    struct song *song = beats_song(scene, 0, false);
    const int frames = song_frames(song);
    song_free(song);
    return frames;
}

/* A loop lasts whole songs, or whole beats. */
static int find_length(const struct scene *scene, int least, int bodies, int slots)
{
    const bool by_song = sync_follows_song(scene->sync);
    const int unit = by_song ? song_length(scene) : scene->sync.number;
    if (!by_song) {
        const int64_t round = (int64_t)bodies * longest_fall(scene) * 100 / PERCENT_OF_FULL_PACE;
        least = int_max(least, (int)(round / slots) + !scene->loop * longest_fall(scene));
        least = int_max(least, least_for_groups(scene));
    } else if (scene->show_seconds == 0) {
        least = int_max(least, scene->loop ? unit : unit - scene->music_start % unit);
    }
    least = int_max(least, longest_fall(scene));
    const int64_t length = scene->loop ? ceil_div(least, unit) * unit : least;
    return length <= MAX_SHOW_FRAMES ? (int)length : MAX_SHOW_FRAMES;
}

struct sync_extent sync_extent_of(const struct show *show, int bodies)
{
    const struct scene *scene = &show->scene;
    struct sync_extent extent = {scene->show_frames, scene->max_on_screen};
    int least = int_max(frames_in(scene, scene->show_seconds), least_for_cues(scene));
    struct camera camera;
    if (camera_open(&camera, show, &(struct diag){0})) {
        least = int_max(least, scene->loop ? camera.count : 0);
        if (!camera.is_whole)
            extent.slots = (int)((int64_t)extent.slots * scene->field.width * scene->field.height /
                                 camera.width / camera.height);
    }
    camera_close(&camera);
    if (extent.length == 0)
        extent.length = find_length(scene, least, bodies, extent.slots);
    return extent;
}
