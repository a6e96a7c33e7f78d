#include "lib/sync/body_hit_count.h"

#include "lib/sync/strong_hits.h"

static bool has_strong_hit(const struct scene *scene, const struct segment *segment, int other,
                           int group_frame)
{
    struct strong_hit_filter filter = strong_hit_filter_for(scene);
    for (const struct hit *hit = segment->hits; hit < segment->hits + segment->hit_count; hit++)
        if (hit_is_strong(&filter, hit) && hit->on_body && hit->other == other &&
            segment_group_frame(segment) + hit->frame == group_frame)
            return true;
    return false;
}

bool body_hit_counts(const struct scene *scene, const struct segment *segments, int count,
                     const struct segment *own, const struct hit *hit)
{
    for (int i = 0; i < count && hit->on_body && hit->other < own->drop; i++)
        if (segments[i].drop == hit->other)
            return !has_strong_hit(scene, &segments[i], own->drop,
                                   segment_group_frame(own) + hit->frame);
    return hit->on_body;
}

int body_hit_count(const struct scene *scene, const struct segment *segments, int count)
{
    int hits = 0;
    for (const struct segment *own = segments; own < segments + count; own++) {
        struct strong_hit_filter filter = strong_hit_filter_for(scene);
        for (const struct hit *hit = own->hits; hit < own->hits + own->hit_count; hit++)
            hits +=
                hit_is_strong(&filter, hit) && body_hit_counts(scene, segments, count, own, hit);
    }
    return hits;
}
