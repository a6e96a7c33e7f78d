#include "quantize/hit_cost.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/sync/strong_hits.h"

struct heard_hits heard_hits_of(const struct scene *scene, const struct sprite *sprite,
                                const struct segment *segment)
{
    int *next = NEW_ARRAY(int, segment->length + 1), frame = 0;
    struct strong_hit_filter filter = strong_hit_filter_for(scene);
    for (const struct hit *hit = segment->hits; hit < segment->hits + segment->hit_count; hit++)
        if (hit_is_heard(scene, &filter, hit))
            while (frame <= hit->frame)
                next[frame++] = hit->frame;
    while (frame <= segment->length)
        next[frame++] = segment->length;
    return (struct heard_hits){next, hit_event_kinds_for(sprite->frame_count > 1, FIT_HITS)};
}

void heard_hits_free(struct heard_hits *hits)
{
    free(hits->next);
    *hits = (struct heard_hits){0};
}

/*
 * An event ends with the next hit at the latest, so each hit is on an event's frame or just before.
 * One in the middle of an arc is paid for by an event without velocities.
 */
struct hit_cost hit_cost_of(const struct heard_hits *hits, int before, int start, unsigned axes,
                            const int *velocities)
{
    const bool has_own = hits->next[start] == start;
    const int count = has_own + (before < start - 1 && hits->next[start - 1] == start - 1);
    const int last = hits->next[start + 1];
    const bool must_be_hit_event = !has_own && has_hit_event_header(hits->kinds, axes);
    if ((count > 0 || must_be_hit_event) && is_hit_event(hits->kinds, axes, velocities))
        return (struct hit_cost){int_max(count - 1, 0),
                                 int_min(last, start + HIT_EVENT_LONGEST - 1)};
    return (struct hit_cost){count, must_be_hit_event ? start - 1 : last};
}
