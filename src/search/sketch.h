/* A few numbers that stand for a fall's look: enough to tell likeness, and what it covers. */
#ifndef SEARCH_SKETCH_H
#define SEARCH_SKETCH_H

#include "lib/doc/show.h"

enum { SKETCH_MOMENTS = 16, SKETCH_LEVELS = 8 };

struct sketch {
    int16_t x[SKETCH_MOMENTS], y[SKETCH_MOMENTS]; /* at even steps through its own time */
    uint16_t zones[SKETCH_LEVELS];                /* where it first passes each level of depth */
};

/* Zones are numbered from 0 up to this. */
int sketch_zone_count(const struct scene *scene);

void sketch_make(struct sketch *sketch, const struct scene *scene, const struct segment *segment);

/* Whether the two are on average less than `pixels` apart, across and down added together. */
bool sketches_are_within(const struct sketch *a, const struct sketch *b, int pixels,
                         int field_width);

#endif
