#include "search/sketch.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

static int lane_count(const struct scene *scene)
{
    return int_max(1, scene->field.width / scene->kernel->sprite_cell);
}

int sketch_zone_count(const struct scene *scene)
{
    return SKETCH_LEVELS * lane_count(scene);
}

void sketch_make(struct sketch *sketch, const struct scene *scene, const struct segment *segment)
{
    for (int i = 0; i < SKETCH_MOMENTS; i++) {
        const int frame = (segment->length - 1) * i / (SKETCH_MOMENTS - 1);
        sketch->x[i] = (int16_t)segment->frames[frame].x;
        sketch->y[i] = (int16_t)segment->frames[frame].y;
    }

    const int lanes = lane_count(scene), half = scene->kernel->sprite_cell / 2;
    const struct placement *at = segment->frames, *last = at + segment->length - 1;
    for (int level = 0; level < SKETCH_LEVELS; level++) {
        while (at < last && at->y + half < scene->field.height * level / (SKETCH_LEVELS - 1))
            at++;
        const int centre = (at->x + half) % scene->field.width;
        sketch->zones[level] = (uint16_t)(level * lanes + centre * lanes / scene->field.width);
    }
}

bool sketches_are_within(const struct sketch *a, const struct sketch *b, int pixels,
                         int field_width)
{
    int left = pixels * SKETCH_MOMENTS;
    for (int i = 0; i < SKETCH_MOMENTS && left > 0; i++) {
        const int across = abs(a->x[i] - b->x[i]);
        left -= int_min(across, field_width - across) + abs(a->y[i] - b->y[i]);
    }
    return left > 0;
}
