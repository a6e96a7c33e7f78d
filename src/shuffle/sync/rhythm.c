#include "shuffle/sync/rhythm.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/sync/strong_hits.h"

static void add_flight(struct rhythm *rhythm, int offset, int length)
{
    const int end = offset + length;
    if (end > rhythm->length)
        rhythm->in_flight = memory_resize(rhythm->in_flight, end, sizeof *rhythm->in_flight);
    while (rhythm->length < end)
        rhythm->in_flight[rhythm->length++] = 0;
    for (int age = offset; age < end; age++)
        rhythm->in_flight[age]++;
    rhythm->body_frames += length;
}

void rhythm_add(struct rhythm *rhythm, const struct scene *scene, const struct segment *segment,
                int offset)
{
    if (rhythm->length == 0)
        rhythm->body = segment->body;
    rhythm->span = offset;
    add_flight(rhythm, offset, segment->length);
    rhythm->hits = memory_resize(rhythm->hits, rhythm->hit_count + segment->hit_count + 1,
                                 sizeof *rhythm->hits);
    struct strong_hit_filter filter = strong_hit_filter_for(scene);
    for (int i = 0; i < segment->hit_count; i++)
        if (hit_is_strong(&filter, &segment->hits[i]))
            rhythm->hits[rhythm->hit_count++] = offset + segment->hits[i].frame;
}

void rhythm_free(struct rhythm *rhythm)
{
    free(rhythm->in_flight);
    free(rhythm->hits);
    *rhythm = (struct rhythm){0};
}

int rhythm_misses(const struct rhythm *rhythm, const struct beat_map *map, int start)
{
    int misses = 0;
    for (int i = 0; i < rhythm->hit_count; i++)
        misses += map->distances[start + rhythm->hits[i]] > BEAT_TOLERANCE;
    return misses;
}

uint64_t rhythm_starts(const struct rhythm *rhythm, const struct beat_map *map, int first,
                       int most_misses)
{
    uint64_t starts = most_misses ? 0 : UINT64_MAX;
    for (int i = 0; most_misses && i < WINDOW_FRAMES; i++)
        starts |= (uint64_t)(rhythm_misses(rhythm, map, first + i) <= most_misses) << i;
    for (int i = 0; !most_misses && starts && i < rhythm->hit_count; i++)
        starts &= beat_map_window(map, first + rhythm->hits[i]);
    return starts;
}

int rhythm_places(const struct rhythm *rhythm, const struct beat_map *map, int most_misses,
                  int enough)
{
    const int last = map->beats.length - (map->beats.loop ? 1 : rhythm->length);
    int places = 0;
    for (int first = 0; first <= last && places < enough; first += WINDOW_FRAMES)
        places +=
            (rhythm_starts(rhythm, map, first, most_misses) & window_between(first, 0, last)) != 0;
    return places;
}
