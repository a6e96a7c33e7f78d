#include "lib/show/fall.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/value.h"

/* Beyond any simulated path, and a hundred times this still fits 32 bits twice over. */
enum { POSE_LIMIT = 5000000 };

bool hits_read(const json_t *json, const struct place *at, int length, struct hit **hits,
               int *count, struct diag *diag)
{
    if (json && !value_array(json, at, 0, MAX_FALL_FRAMES, diag))
        return false;
    *count = (int)json_array_size(json);
    *hits = NEW_ARRAY(struct hit, *count);
    for (int i = 0; i < *count; i++) {
        const json_t *items = json_array_get(json, (size_t)i);
        const struct place *here = AT_INDEX(at, i);
        struct hit *hit = &(*hits)[i];
        if (!value_array(items, here, 2, 3, diag) ||
            !value_int(json_array_get(items, 0), AT_INDEX(here, 0), i ? hit[-1].frame : 0,
                       length - 1, &hit->frame, diag) ||
            !value_hundredths(json_array_get(items, 1), AT_INDEX(here, 1), 0, POSE_LIMIT,
                              &hit->speed, diag))
            return false;
        hit->on_body = json_array_size(items) > 2;
        if (hit->on_body && !value_int(json_array_get(items, 2), AT_INDEX(here, 2), 0,
                                       MAX_DROPS - 1, &hit->other, diag))
            return false;
    }
    return true;
}

json_t *hits_to_json(const struct hit *hits, int count)
{
    json_t *list = json_array();
    for (const struct hit *hit = hits; hit < hits + count; hit++)
        json_array_append_new(list, json_pack("[ioo*]", hit->frame, hundredths_to_json(hit->speed),
                                              hit->on_body ? json_integer(hit->other) : NULL));
    return list;
}

static bool pose_read(const json_t *json, const struct place *at, struct pose *pose,
                      struct diag *diag)
{
    int32_t *axes[] = {&pose->x, &pose->y, &pose->angle};
    bool ok = value_array(json, at, COUNT_OF(axes), COUNT_OF(axes), diag);
    for (int i = 0; ok && i < COUNT_OF(axes); i++)
        ok = value_hundredths(json_array_get(json, (size_t)i), AT_INDEX(at, i), -POSE_LIMIT,
                              POSE_LIMIT, axes[i], diag);
    return ok;
}

bool fall_read(const json_t *json, const struct place *at, int body_count, struct fall *fall,
               struct diag *diag)
{
    const json_t *path = json_object_get(json, "path");
    *fall = (struct fall){.drop = NO_DROP};
    if (!value_object(json, at, diag) ||
        !optional_int(json, at, "drop", 0, MAX_DROPS - 1, &fall->drop, diag) ||
        !optional_int(json, at, "body", 0, body_count - 1, &fall->body, diag) ||
        !value_array(path, AT_KEY(at, "path"), 1, MAX_FALL_FRAMES, diag))
        return false;
    fall->length = (int)json_array_size(path);
    fall->path = NEW_ARRAY(struct pose, fall->length);
    for (int i = 0; i < fall->length; i++)
        if (!pose_read(json_array_get(path, (size_t)i), AT_INDEX(AT_KEY(at, "path"), i),
                       &fall->path[i], diag))
            return false;
    return hits_read(json_object_get(json, "hits"), AT_KEY(at, "hits"), fall->length, &fall->hits,
                     &fall->hit_count, diag);
}

json_t *fall_to_json(const struct fall *fall)
{
    json_t *path = json_array();
    for (const struct pose *pose = fall->path; pose < fall->path + fall->length; pose++)
        json_array_append_new(path, json_pack("[ooo]", hundredths_to_json(pose->x),
                                              hundredths_to_json(pose->y),
                                              hundredths_to_json(pose->angle)));
    return json_pack("{si si so so}", "drop", fall->drop, "body", fall->body, "path", path, "hits",
                     hits_to_json(fall->hits, fall->hit_count));
}

void fall_free(struct fall *fall)
{
    free(fall->path);
    free(fall->hits);
    *fall = (struct fall){0};
}
