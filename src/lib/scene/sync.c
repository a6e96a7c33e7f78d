#include "lib/scene/sync.h"

struct sync sync_read(const json_t *scene)
{
    static const char *const keys[] = {
        [SYNC_FRAMES] = "frames", [SYNC_ROWS] = "rows", [SYNC_CHANNEL] = "channel"};
    const json_t *json = json_object_get(scene, "sync");
    const int offset = (int)json_number_value(json_object_get(json, "offset"));
    for (enum sync_source source = SYNC_FRAMES; source <= SYNC_CHANNEL; source++) {
        const json_t *number = json_object_get(json, keys[source]);
        if (number)
            return (struct sync){source, (int)json_number_value(number), offset};
    }
    return (struct sync){SYNC_NONE, 0, 0};
}
