/* What a segment's hits ask of each event that the fit tries. See hit_events.h. */
#ifndef QUANTIZE_HIT_COST_H
#define QUANTIZE_HIT_COST_H

#include "lib/show/show.h"
#include "quantize/hit_events.h"

struct heard_hits {
    int *next; /* for each frame and one more: the first from there on with a hit, or the length */
    struct hit_event_kinds kinds;
};

struct hit_cost {
    int bytes;
    int last; /* the last frame that the event may cover; before its start if it may not be */
};

/* The segment needs its length and its hits, but no frames yet. */
struct heard_hits heard_hits_of(const struct scene *scene, const struct sprite *sprite,
                                const struct segment *segment);
void heard_hits_free(struct heard_hits *hits);

/* For an event on frame `start`, after one on frame `before`. A jump has no axes. */
struct hit_cost hit_cost_of(const struct heard_hits *hits, int before, int start, unsigned axes,
                            const int *velocities);

#endif
