#include "simulate/fixed/contact.h"

#include "lib/base/memory.h"

/* In a full list, the new contact replaces the one with the widest gap. NULL if it is wider still.
 */
static struct contact_point *make_room(struct contact_list *list, real gap)
{
    if (list->count < MAX_CONTACTS)
        return &list->items[list->count++];
    struct contact_point *widest = list->items;
    for (int i = 1; i < list->count; i++)
        if (real_less(widest->gap, list->items[i].gap))
            widest = &list->items[i];
    return real_less(gap, widest->gap) ? widest : NULL;
}

static inline void add_contact(struct contact_list *list, struct vec arm, struct vec normal,
                               real gap)
{
    struct contact_point *contact = make_room(list, gap);
    if (contact)
        *contact = (struct contact_point){arm, normal, gap};
}

/* How far along the edge one of its ends must move to lie opposite the face, from 0 to 1. */
static real part_clipped(const struct facing *facing, struct vec normal, int end)
{
    const real a = vec_cross(normal, facing->face[0]), b = vec_cross(normal, facing->face[1]);
    const real from = vec_cross(normal, facing->edge[end]);
    const real shift = real_sub(real_clamp(from, real_min(a, b), real_max(a, b)), from);
    const real span = real_sub(vec_cross(normal, facing->edge[!end]), from);
    if (!real_positive(real_min(real_abs(shift), real_abs(span))))
        return REAL_ZERO;
    return real_clamp(real_div(shift, span), REAL_ZERO, real_int(1));
}

static bool is_touch(real gap)
{
    return real_less(gap, real_ratio(TOUCH_HUNDREDTHS, PIXEL_UNITS));
}

/* `block` is NULL for another body. */
static void add_if_touching(struct contact_set *set, const struct block *block,
                            const struct facing *facing, struct vec normal, int end)
{
    const struct moving_body *body = set->body;
    struct vec arm = facing->edge[end];
    real gap = facing->widths[end];
    if (facing->end_count > 1) {
        const real part = part_clipped(facing, normal, end);
        arm = vec_add(arm, vec_scale(vec_sub(facing->edge[!end], arm), part));
        gap = real_add(gap, real_mul(real_sub(facing->widths[!end], gap), part));
    }
    if (is_touch(gap) && !(block && terrain_is_seam(body->blocks.terrain, block,
                                                    vec_add(body->motion.position, arm), normal)))
        add_contact(&set->touching, arm, normal, gap);
}

static void add_facing(struct contact_set *set, const struct block *block,
                       const struct facing *facing, struct vec normal)
{
    for (int end = 0; end < facing->end_count; end++) {
        add_contact(&set->leading, facing->edge[end], normal, facing->widths[end]);
        if (is_touch(facing->widths[0]))
            add_if_touching(set, block, facing, normal, end);
    }
}

static void find_with_blocks(struct contact_set *set, real range)
{
    struct solid *solid = &set->body->solid;
    const struct kinematics *motion = &set->body->motion;
    const struct block_list *near = blocks_near(
        &set->body->blocks, area_around(motion->position, real_add(solid->radius, range)));
    for (int i = 0; i < near->count; i++) {
        const struct area block = area_from(block_area(&near->items[i]), motion->position);
        solid_turn(solid, motion->angle);
        for (const struct piece *piece = solid->pieces; piece < solid->pieces + solid->piece_count;
             piece++) {
            struct gap gap;
            gap_measure(piece, solid->radius, &block, &gap);
            if (!real_less(gap.width, range))
                continue;
            struct facing facing;
            gap_facing(&gap, piece, solid->radius, &block, &facing);
            add_facing(set, &near->items[i], &facing, gap.normal);
        }
    }
}

static void add_gap(void *set, const struct gap *gap, const struct facing *facing)
{
    add_facing(set, NULL, facing, gap->normal);
}

/* Adds the set, unless it would be empty. */
static void find_set(struct moving_body *body, struct moving_body *other, real range,
                     struct contact_sets *found)
{
    if (found->count == found->capacity) {
        found->capacity = 2 * found->capacity + 1;
        found->items = memory_resize(found->items, (size_t)found->capacity, sizeof *found->items);
    }
    struct contact_set *set = &found->items[found->count];
    set->body = body;
    set->other = other;
    set->touching.count = set->leading.count = 0;
    if (other)
        bodies_visit_gaps(body, other, range, add_gap, set);
    else
        find_with_blocks(set, range);
    found->count += set->leading.count > 0;
}

void contacts_find(struct moving_body *const *bodies, int count, real stride,
                   struct contact_sets *found)
{
    const real range = real_add(stride, real_ratio(TOUCH_HUNDREDTHS, PIXEL_UNITS));
    found->count = 0;
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++)
            find_set(bodies[i], bodies[j], real_add(range, stride), found);
    for (int i = 0; i < count; i++)
        find_set(bodies[i], NULL, range, found);
}
