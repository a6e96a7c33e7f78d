#include "simulate/group/body_hits.h"

#include <string.h>

#include "simulate/math/units.h"

#define FAR_APART real_int(MAX_SOLID_SIZE)

static bool were_closer_before(const struct moving_body *one, const struct moving_body *other)
{
    struct moving_body a = *one, b = *other;
    const real gap_after = bodies_gap(&a, &b, FAR_APART);
    a.motion = a.before;
    b.motion = b.before;
    const real gap_before = bodies_gap(&a, &b, FAR_APART);
    /* The copies share their pieces with the bodies, which must find them as they left them. */
    solid_turn(&a.solid, one->solid.angle);
    solid_turn(&b.solid, other->solid.angle);
    return real_less(gap_before, gap_after);
}

/* Within a frame, hits on bodies come before that on a block, and the fastest comes first. */
static bool comes_before(const struct hit *hit, const struct hit *other)
{
    if (hit->frame != other->frame)
        return hit->frame < other->frame;
    return !other->on_body || hit->speed > other->speed;
}

/* A hit on the same body and frame is replaced, if the new one is faster. */
static void insert_hit(struct fall *fall, struct hit hit)
{
    for (int i = fall->hit_count - 1; i >= 0 && fall->hits[i].frame >= hit.frame; i--) {
        struct hit *known = &fall->hits[i];
        if (known->frame == hit.frame && known->on_body && known->other == hit.other) {
            hit.speed = int_max(hit.speed, known->speed);
            memmove(known, known + 1, (size_t)(--fall->hit_count - i) * sizeof hit);
        }
    }
    int place = fall->hit_count++;
    for (; place > 0 && comes_before(&hit, &fall->hits[place - 1]); place--)
        fall->hits[place] = fall->hits[place - 1];
    fall->hits[place] = hit;
}

void body_hits_record(const struct simulator *simulator, const struct collision *collision)
{
    struct trajectory *one = simulator->trajectories[collision->first];
    struct trajectory *other = simulator->trajectories[collision->second];
    if (one->contact_run == 0 || other->contact_run == 0 ||
        int_max(one->fall.hit_count, other->fall.hit_count) == MAX_FALL_FRAMES)
        return;
    const int back = 1 + were_closer_before(&one->body, &other->body);
    const int32_t speed = speed_to_scene(&simulator->scene->field, collision->approach);
    insert_hit(&one->fall, (struct hit){one->fall.length - back, speed, true, collision->second});
    insert_hit(&other->fall,
               (struct hit){other->fall.length - back, speed, true, collision->first});
}
