/* The hits that "sync" puts on the beat: those that a viewer sees and hears as bounces. */
#ifndef LIB_SYNC_STRONG_HITS_H
#define LIB_SYNC_STRONG_HITS_H

#include "lib/scene/scene.h"
#include "lib/show/fall.h"

/* Tells the strong ones among the hits of one body. */
struct strong_hit_filter {
    int32_t least_speed;
    int next_frame; /* before which a hit is part of the last strong one */
};

struct strong_hit_filter strong_hit_filter_for(const struct scene *scene);

/* Give it the body's hits that are in view, each once and in order. */
bool hit_is_strong(struct strong_hit_filter *filter, const struct hit *hit);

/* The same, but whether the hit makes a sound: without "sync", every hit does. */
bool hit_is_heard(const struct scene *scene, struct strong_hit_filter *filter,
                  const struct hit *hit);

#endif
