/* What matters about a shot for keeping time. Ages are frames from its first launch. */
#ifndef SHUFFLE_SYNC_RHYTHM_H
#define SHUFFLE_SYNC_RHYTHM_H

#include "lib/show/segment.h"
#include "shuffle/sync/beat_map.h"

/* Start from {0}. */
struct rhythm {
    int body; /* of its first segment */
    int span; /* the age of its last launch */
    int length;
    uint8_t *in_flight; /* bodies at each age */
    int body_frames;    /* the sum of those */
    int *hits;          /* the ages of its strong hits */
    int hit_count;
};

/* Adds the segment that is launched next, at age `offset`. Its frames are not needed. */
void rhythm_add(struct rhythm *rhythm, const struct scene *scene, const struct segment *segment,
                int offset);
void rhythm_free(struct rhythm *rhythm);

/* Its strong hits that are off the beat if it starts on that frame. */
int rhythm_misses(const struct rhythm *rhythm, const struct beat_map *map, int start);

/* The starts, in the window from frame `first`, that give no more misses than that. */
uint64_t rhythm_starts(const struct rhythm *rhythm, const struct beat_map *map, int first,
                       int most_misses);

/* The windows of the show that hold such a start, counted up to `enough`. */
int rhythm_places(const struct rhythm *rhythm, const struct beat_map *map, int most_misses,
                  int enough);

#endif
