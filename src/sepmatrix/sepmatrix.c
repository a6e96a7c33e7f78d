#include "sepmatrix/sepmatrix.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/doc/doc.h"
#include "lib/os/pool.h"
#include "sepmatrix/outlines.h"
#include "sepmatrix/rows.h"

/* With fewer segments, starting workers takes longer than the outlines do. Rows never need them. */
enum { SEGMENTS_WORTH_WORKERS = 48 };

union track {
    struct row_track rows;
    struct outline_track outline;
};

struct tracks {
    const struct scene *scene;
    const struct sprite *sprites;
    enum separation_rule rule;
    uint64_t **masks; /* for each body, under the outlines rule */
    union track *items;
    int count, capacity;
};

struct tracks *tracks_new(const struct scene *scene, const struct sprite *sprites)
{
    struct tracks *tracks = NEW_ARRAY(struct tracks, 1);
    tracks->scene = scene;
    tracks->sprites = sprites;
    tracks->rule = scene->kernel->rule;
    tracks->masks = NEW_ARRAY(uint64_t *, scene->body_count);
    for (int body = 0; tracks->rule == RULE_OUTLINES && body < scene->body_count; body++)
        tracks->masks[body] = outline_masks(&sprites[body]);
    return tracks;
}

void tracks_remove_last(struct tracks *tracks)
{
    union track *track = &tracks->items[--tracks->count];
    if (tracks->rule == RULE_ROWS)
        row_track_free(&track->rows);
    else
        outline_track_free(&track->outline);
}

void tracks_free(struct tracks *tracks)
{
    if (!tracks)
        return;
    while (tracks->count > 0)
        tracks_remove_last(tracks);
    for (int body = 0; body < tracks->scene->body_count; body++)
        free(tracks->masks[body]);
    free(tracks->masks);
    free(tracks->items);
    free(tracks);
}

int tracks_add(struct tracks *tracks, const struct segment *segment)
{
    if (tracks->count == tracks->capacity) {
        tracks->capacity = 2 * tracks->capacity + 1;
        tracks->items = memory_resize(tracks->items, tracks->capacity, sizeof *tracks->items);
    }
    union track *track = &tracks->items[tracks->count];
    const struct sprite *sprite = &tracks->sprites[segment->body];
    if (tracks->rule == RULE_ROWS)
        row_track_make(&track->rows, segment, sprite, tracks->scene->kernel->gap);
    else
        outline_track_make(&track->outline, segment, sprite, tracks->masks[segment->body],
                           tracks->scene->field.width);
    return tracks->count++;
}

int tracks_delay(const struct tracks *tracks, int leader, int follower)
{
    const union track *a = &tracks->items[leader], *b = &tracks->items[follower];
    if (tracks->rule == RULE_ROWS)
        return row_track_delay(&a->rows, &b->rows);
    return outline_track_delay(&a->outline, &b->outline, tracks->scene->field.width);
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

static void measure_rows(const struct tracks *tracks, int *delays)
{
    struct row_track *rows = NEW_ARRAY(struct row_track, tracks->count);
    for (int i = 0; i < tracks->count; i++)
        rows[i] = tracks->items[i].rows;
    row_tracks_matrix(rows, tracks->count, delays);
    free(rows);
}

bool sepmatrix_measure(const struct show *show, int jobs, struct separation *separation,
                       struct diag *diag)
{
    const int count = show->segment_count;
    struct tracks *tracks = tracks_new(&show->scene, show->sprites);
    for (int i = 0; i < count; i++)
        tracks_add(tracks, &show->segments[i]);

    struct matrix_work work = {tracks, NEW_ARRAY(int, (count * count)), diag};
    *separation = (struct separation){tracks->rule, show->scene.kernel->gap, count, work.delays};
    const struct pool_work outlines = {count, count < SEGMENTS_WORTH_WORKERS ? 1 : jobs, &work,
                                       send_row, collect_row};
    if (tracks->rule == RULE_ROWS)
        measure_rows(tracks, work.delays);
    const bool ok = tracks->rule == RULE_ROWS || pool_run(&outlines, diag);
    tracks_free(tracks);
    return ok;
}

bool sepmatrix_add_separation(json_t *doc, int jobs, struct diag *diag)
{
    struct show show;
    struct separation separation = {0};
    const bool ok = show_open(&show, doc, PART_SEGMENTS, 0, diag) &&
                    sepmatrix_measure(&show, jobs, &separation, diag);
    show_close(&show);
    if (ok)
        doc_set_part(doc, PART_SEPARATION, separation_to_json(&separation));
    separation_free(&separation);
    return ok;
}
