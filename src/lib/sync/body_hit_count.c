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

static bool counts_for_other(const struct scene *scene, const struct segment *segments, int count,
                             const struct segment *own, const struct hit *hit)
{
    for (int i = 0; i < count && hit->other < own->drop; i++)
        if (segments[i].drop == hit->other)
            return has_strong_hit(scene, &segments[i], own->drop,
                                  segment_group_frame(own) + hit->frame);
    return false;
}

int body_hits_of(const struct scene *scene, const struct segment *segments, int count, int own)
{
    const struct segment *segment = &segments[own];
    struct strong_hit_filter filter = strong_hit_filter_for(scene);
    int hits = 0;
    for (const struct hit *hit = segment->hits; hit < segment->hits + segment->hit_count; hit++)
        hits += hit_is_strong(&filter, hit) && hit->on_body &&
                !counts_for_other(scene, segments, count, segment, hit);
    return hits;
}

int body_hit_count(const struct scene *scene, const struct segment *segments, int count)
{
    int hits = 0;
    for (int i = 0; i < count; i++)
        hits += body_hits_of(scene, segments, count, i);
    return hits;
}
