/* Counts the strong hits between bodies. */
#ifndef LIB_SYNC_BODY_HIT_COUNT_H
#define LIB_SYNC_BODY_HIT_COUNT_H

#include "lib/doc/segment.h"

/*
 * Those that segment `own` has with any of the segments, which are told apart by their drops. A hit
 * that is strong for both bodies counts for the one with the lesser drop alone.
 */
int body_hits_of(const struct scene *scene, const struct segment *segments, int count, int own);

/* The sum for all the segments. */
int body_hit_count(const struct scene *scene, const struct segment *segments, int count);

#endif
