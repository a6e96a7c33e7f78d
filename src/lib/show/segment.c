#include "lib/show/segment.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/table_reader.h"
#include "lib/json/value.h"
#include "lib/scene/scene.h"

static const char hex_digits[] = "0123456789abcdef";

static bool placement_read(struct table_reader *frames, int width, int frame_count,
                           struct placement *placement)
{
    return table_next_row(frames, 3, 3) && table_int(frames, 0, 0, width - 1, &placement->x) &&
           table_int(frames, 1, -MAX_COORDINATE, MAX_COORDINATE, &placement->y) &&
           table_int(frames, 2, 0, frame_count - 1, &placement->frame);
}

/* It is only an aid, so one that is not hex is ignored. */
static void packed_read(const char *hex, struct buffer *packed)
{
    if (!hex || hex[strspn(hex, hex_digits)])
        return;
    for (; hex[0] && hex[1]; hex += 2)
        buffer_add_byte(packed, (int)strtol((const char[]){hex[0], hex[1], '\0'}, NULL, 16));
}

bool segment_read(const json_t *json, const struct place *at, const struct scene *scene,
                  const struct sprite *sprites, struct segment *segment, struct diag *diag)
{
    const struct place *frames_at = AT_KEY(at, "frames");
    struct table_reader frames;
    *segment = (struct segment){0};
    if (!value_object(json, at, diag) ||
        !optional_int(json, at, "fall", 0, MAX_DROPS - 1, &segment->fall, diag))
        return false;
    segment->drop = segment->fall;
    if (!optional_int(json, at, "drop", 0, MAX_DROPS - 1, &segment->drop, diag) ||
        !optional_int(json, at, "body", 0, scene->body_count - 1, &segment->body, diag) ||
        !optional_int(json, at, "first_frame", 0, MAX_FALL_FRAMES, &segment->first_frame, diag) ||
        !table_open(&frames, json_object_get(json, "frames"), frames_at, 1, MAX_FALL_FRAMES, diag))
        return false;
    segment->length = frames.row_count;
    segment->frames = NEW_ARRAY(struct placement, segment->length);
    for (int i = 0; i < segment->length; i++)
        if (!placement_read(&frames, scene->field.width, sprites[segment->body].frame_count,
                            &segment->frames[i]))
            return false;
    packed_read(json_string_value(json_object_get(json, "packed")), &segment->packed);
    if (!hits_read(json_object_get(json, "hits"), AT_KEY(at, "hits"), MAX_FALL_FRAMES,
                   &segment->hits, &segment->hit_count, diag))
        return false;
    /* Frames that were cut off the end take their hits with them. */
    while (segment->hit_count && segment->hits[segment->hit_count - 1].frame >= segment->length)
        segment->hit_count--;
    return true;
}

json_t *segment_to_json(const struct segment *segment)
{
    struct table_writer frames = {0};
    for (const struct placement *at = segment->frames; at < segment->frames + segment->length; at++)
        table_add_row(&frames, (int32_t[]){100 * at->x, 100 * at->y, 100 * at->frame}, 3);
    struct buffer hex = {0};
    for (size_t i = 0; i < segment->packed.size; i++) {
        buffer_add_byte(&hex, hex_digits[segment->packed.data[i] >> 4]);
        buffer_add_byte(&hex, hex_digits[segment->packed.data[i] & 15]);
    }
    json_t *json = json_pack("{si si si si so so ss*}", "drop", segment->drop, "fall",
                             segment->fall, "body", segment->body, "first_frame",
                             segment->first_frame, "frames", table_finish(&frames), "hits",
                             hits_to_json(segment->hits, segment->hit_count), "packed", hex.data);
    buffer_free(&hex);
    return json;
}

void segment_free(struct segment *segment)
{
    free(segment->frames);
    free(segment->hits);
    buffer_free(&segment->packed);
    *segment = (struct segment){0};
}
