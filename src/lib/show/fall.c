#include "lib/show/fall.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/table_reader.h"
#include "lib/json/value.h"

/* Beyond any simulated path, and a hundred times this still fits 32 bits twice over. */
enum { POSE_LIMIT = 5000000 };

bool hits_read(const json_t *json, const struct place *at, int length, struct hit **hits,
               int *count, struct diag *diag)
{
    struct table_reader table = {0};
    if (json && !table_open(&table, json, at, 0, MAX_FALL_FRAMES, diag))
        return false;
    *count = table.row_count;
    *hits = NEW_ARRAY(struct hit, *count);
    for (int i = 0; i < *count; i++) {
        struct hit *hit = &(*hits)[i];
        if (!table_next_row(&table, 2, 3) ||
            !table_int(&table, 0, i ? hit[-1].frame : 0, length - 1, &hit->frame) ||
            !table_hundredths(&table, 1, 0, POSE_LIMIT, &hit->speed))
            return false;
        hit->on_body = table.column_count > 2;
        if (hit->on_body && !table_int(&table, 2, 0, MAX_DROPS - 1, &hit->other))
            return false;
    }
    return true;
}

json_t *hits_to_json(const struct hit *hits, int count)
{
    struct table_writer table = {0};
    for (int i = 0; i < count; i++)
        table_add_row(&table, (int32_t[]){100 * hits[i].frame, hits[i].speed, 100 * hits[i].other},
                      hits[i].on_body ? 3 : 2);
    return table_finish(&table);
}

static bool pose_read(struct table_reader *path, struct pose *pose)
{
    int32_t *axes[] = {&pose->x, &pose->y, &pose->angle};
    bool ok = table_next_row(path, COUNT_OF(axes), COUNT_OF(axes));
    for (int i = 0; ok && i < COUNT_OF(axes); i++)
        ok = table_hundredths(path, i, -POSE_LIMIT, POSE_LIMIT, axes[i]);
    return ok;
}

bool fall_read(const json_t *json, const struct place *at, int body_count, struct fall *fall,
               struct diag *diag)
{
    const struct place *path_at = AT_KEY(at, "path");
    struct table_reader path;
    *fall = (struct fall){.drop = NO_DROP};
    if (!value_object(json, at, diag) ||
        !optional_int(json, at, "drop", 0, MAX_DROPS - 1, &fall->drop, diag) ||
        !optional_int(json, at, "body", 0, body_count - 1, &fall->body, diag) ||
        !table_open(&path, json_object_get(json, "path"), path_at, 1, MAX_FALL_FRAMES, diag))
        return false;
    fall->length = path.row_count;
    fall->path = NEW_ARRAY(struct pose, fall->length);
    for (int i = 0; i < fall->length; i++)
        if (!pose_read(&path, &fall->path[i]))
            return false;
    return hits_read(json_object_get(json, "hits"), AT_KEY(at, "hits"), fall->length, &fall->hits,
                     &fall->hit_count, diag);
}

json_t *fall_to_json(const struct fall *fall)
{
    struct table_writer path = {0};
    for (const struct pose *pose = fall->path; pose < fall->path + fall->length; pose++)
        table_add_row(&path, (int32_t[]){pose->x, pose->y, pose->angle}, 3);
    return json_pack("{si si so so}", "drop", fall->drop, "body", fall->body, "path",
                     table_finish(&path), "hits", hits_to_json(fall->hits, fall->hit_count));
}

void fall_free(struct fall *fall)
{
    free(fall->path);
    free(fall->hits);
    *fall = (struct fall){0};
}
