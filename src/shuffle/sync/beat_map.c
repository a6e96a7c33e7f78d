#include "shuffle/sync/beat_map.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

struct beat_map beat_map_of(const struct scene *scene, int length)
{
    const int size = length + 2 * MAX_FALL_FRAMES + 2 * WINDOW_FRAMES;
    struct beat_map map = {beats_of(scene, length, scene->loop), size,
                           NEW_ARRAY(uint64_t, size / WINDOW_FRAMES + 2), NEW_ARRAY(uint8_t, size),
                           NEW_ARRAY(int, size)};
    for (int frame = 0; frame < size; frame++) {
        const int distance = int_min(beats_distance(&map.beats, frame), BEAT_TOLERANCE + 1);
        map.distances[frame] = (uint8_t)distance;
        map.on_beat[frame / WINDOW_FRAMES] |= (uint64_t)(distance <= BEAT_TOLERANCE)
                                              << frame % WINDOW_FRAMES;
        const int passed = frame - BEAT_TOLERANCE - 1;
        if (passed >= 0)
            map.numbers[frame] = map.numbers[frame - 1] + (map.distances[passed] == 0);
    }
    return map;
}

void beat_map_free(struct beat_map *map)
{
    beats_free(&map->beats);
    free(map->on_beat);
    free(map->distances);
    free(map->numbers);
}
