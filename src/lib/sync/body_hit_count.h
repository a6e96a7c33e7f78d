/* Counts the strong hits between bodies. */
#ifndef LIB_SYNC_BODY_HIT_COUNT_H
#define LIB_SYNC_BODY_HIT_COUNT_H

#include "lib/show/segment.h"

/*
 * Whether a strong hit of `own` is one to count. If it is strong for the other body too, it counts
 * for the one with the lesser drop alone. That body is found among the segments by its drop.
 */
bool body_hit_counts(const struct scene *scene, const struct segment *segments, int count,
                     const struct segment *own, const struct hit *hit);

/* Of all the segments. */
int body_hit_count(const struct scene *scene, const struct segment *segments, int count);

#endif
