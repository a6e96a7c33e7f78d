#include "lib/sync/strong_hits.h"

#include "lib/base/numbers.h"

enum {
    STRONG_SPEED = 2500,     /* hundredths of a pixel a second, at this gravity: */
    STRONG_GRAVITY = 160000, /* thousandths */
    SAME_BOUNCE_FRAMES = 2,
    SPEED_BITS = 15,
};

/* The speed scales with the root of the gravity. It is found bit by bit, so as to be exact. */
struct strong_hit_filter strong_hit_filter_for(const struct scene *scene)
{
    const int64_t square = (int64_t)STRONG_SPEED * STRONG_SPEED * scaled(scene->gravity, 1000);
    int32_t too_slow = 0;
    for (int32_t bit = 1 << SPEED_BITS; bit; bit >>= 1)
        if ((int64_t)(too_slow + bit) * (too_slow + bit) * STRONG_GRAVITY < square)
            too_slow += bit;
    return (struct strong_hit_filter){too_slow + 1, 0};
}

bool hit_is_strong(struct strong_hit_filter *filter, const struct hit *hit)
{
    if (hit->speed < filter->least_speed || hit->frame < filter->next_frame)
        return false;
    filter->next_frame = hit->frame + SAME_BOUNCE_FRAMES + 1;
    return true;
}

bool hit_is_heard(const struct scene *scene, struct strong_hit_filter *filter,
                  const struct hit *hit)
{
    return scene->sync.source == SYNC_NONE || hit_is_strong(filter, hit);
}
