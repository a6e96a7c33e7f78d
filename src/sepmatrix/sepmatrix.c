#include "sepmatrix/sepmatrix.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/doc/doc.h"
#include "lib/os/pool.h"
#include "sepmatrix/group_lanes.h"
#include "sepmatrix/rule.h"

static const struct rule *const rules[] = {
    [RULE_ROWS] = &rows_rule,
    [RULE_OUTLINES] = &outlines_rule,
    [RULE_LANES] = &lanes_rule,
};

/* With fewer segments, starting workers takes longer than comparing every pair does. */
enum { SEGMENTS_WORTH_WORKERS = 48 };

struct tracks {
    const struct scene *scene;
    const struct sprite *sprites;
    const struct rule *rule;
    void **body_data;
    char *items; /* the rule's tracks, side by side */
    int count, capacity;
};

static void *track_at(const struct tracks *tracks, int index)
{
    return tracks->items + (size_t)index * tracks->rule->track_size;
}

struct tracks *tracks_new(const struct scene *scene, const struct sprite *sprites)
{
    struct tracks *tracks = NEW_ARRAY(struct tracks, 1);
    tracks->scene = scene;
    tracks->sprites = sprites;
    tracks->rule = rules[scene->kernel->rule];
    tracks->body_data = NEW_ARRAY(void *, scene->body_count);
    for (int body = 0; tracks->rule->make_body_data && body < scene->body_count; body++)
        tracks->body_data[body] = tracks->rule->make_body_data(scene, sprites, body);
    return tracks;
}

void tracks_remove_last(struct tracks *tracks)
{
    tracks->rule->free_track(track_at(tracks, --tracks->count));
}

void tracks_free(struct tracks *tracks)
{
    if (!tracks)
        return;
    while (tracks->count > 0)
        tracks_remove_last(tracks);
    for (int body = 0; tracks->rule->free_body_data && body < tracks->scene->body_count; body++)
        tracks->rule->free_body_data(tracks->body_data[body]);
    free(tracks->body_data);
    free(tracks->items);
    free(tracks);
}

int tracks_add(struct tracks *tracks, const struct segment *segment)
{
    if (tracks->count == tracks->capacity) {
        tracks->capacity = 2 * tracks->capacity + 1;
        tracks->items = memory_resize(tracks->items, tracks->capacity, tracks->rule->track_size);
    }
    const struct track_source source = {tracks->scene, segment, &tracks->sprites[segment->body],
                                        tracks->body_data[segment->body]};
    tracks->rule->make_track(track_at(tracks, tracks->count), &source);
    return tracks->count++;
}

int tracks_delay(const struct tracks *tracks, int leader, int follower)
{
    return tracks->rule->delay(track_at(tracks, leader), track_at(tracks, follower));
}

struct matrix_work {
    const struct tracks *tracks;
    int *delays;
    struct diag *diag;
};

static void send_row(void *context, int leader, struct buffer *result)
{
    const struct matrix_work *work = context;
    for (int follower = 0; follower < work->tracks->count; follower++) {
        const int delay = tracks_delay(work->tracks, leader, follower);
        buffer_add(result, &delay, sizeof delay);
    }
}

static bool collect_row(void *context, int leader, const void *result, size_t size)
{
    const struct matrix_work *work = context;
    memcpy(work->delays + leader * work->tracks->count, result, size);
    diag_progress(work->diag, "comparing segments", leader + 1, work->tracks->count);
    return true;
}

static bool fill_matrix(const struct tracks *tracks, int jobs, int *delays, struct diag *diag)
{
    if (tracks->rule->matrix) {
        tracks->rule->matrix(tracks->items, tracks->count, delays);
        return true;
    }
    struct matrix_work work = {tracks, delays, diag};
    const int workers = tracks->count < SEGMENTS_WORTH_WORKERS ? 1 : jobs;
    return pool_run(&(struct pool_work){tracks->count, workers, &work, send_row, collect_row},
                    diag);
}

bool sepmatrix_measure(const struct show *show, int jobs, struct separation *separation,
                       struct diag *diag)
{
    const int count = show->segment_count;
    struct tracks *tracks = tracks_new(&show->scene, show->sprites);
    for (int i = 0; i < count; i++)
        tracks_add(tracks, &show->segments[i]);

    const struct kernel *kernel = show->scene.kernel;
    *separation =
        (struct separation){kernel->rule, kernel->gap, count, NEW_ARRAY(int, (count * count))};
    const bool ok = count == 0 || fill_matrix(tracks, jobs, separation->delays, diag);
    tracks_free(tracks);
    return ok;
}

bool sepmatrix_add_separation(json_t *doc, int jobs, struct diag *diag)
{
    struct show show;
    struct separation separation = {0};
    const bool ok = show_open(&show, doc, SECTION_SEGMENTS, 0, diag) &&
                    show_give_lanes(&show, diag) &&
                    sepmatrix_measure(&show, jobs, &separation, diag);
    show_close(&show);
    if (ok)
        doc_set_section(doc, SECTION_SEPARATION, separation_to_json(&separation));
    separation_free(&separation);
    return ok;
}
