#include "simulate/fixed/contact.h"

struct search {
    const struct terrain *terrain;
    const struct block *block;
    struct vec centre;
    struct surroundings *found;
};

/* A full list gives up its widest gap. Returns NULL if that would be this one. */
static struct contact *make_room(struct contact_list *list, real gap)
{
    if (list->count < MAX_CONTACTS)
        return &list->items[list->count++];
    struct contact *widest = list->items;
    for (int i = 1; i < list->count; i++)
        if (real_less(widest->gap, list->items[i].gap))
            widest = &list->items[i];
    return real_less(gap, widest->gap) ? widest : NULL;
}

static inline void add_contact(struct contact_list *list, struct vec arm, struct vec normal,
                               real gap)
{
    struct contact *contact = make_room(list, gap);
    if (contact)
        *contact = (struct contact){arm, normal, gap};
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

static void add_if_touching(const struct search *search, const struct facing *facing,
                            struct vec normal, int end)
{
    struct vec arm = facing->edge[end];
    real gap = facing->widths[end];
    if (facing->end_count > 1) {
        const real part = part_clipped(facing, normal, end);
        arm = vec_add(arm, vec_scale(vec_sub(facing->edge[!end], arm), part));
        gap = real_add(gap, real_mul(real_sub(facing->widths[!end], gap), part));
    }
    if (is_touch(gap) &&
        !terrain_is_seam(search->terrain, search->block, vec_add(search->centre, arm), normal))
        add_contact(&search->found->touching, arm, normal, gap);
}

static void add_facing(const struct search *search, const struct facing *facing, struct vec normal)
{
    for (int end = 0; end < facing->end_count; end++) {
        add_contact(&search->found->leading, facing->edge[end], normal, facing->widths[end]);
        if (is_touch(facing->widths[0]))
            add_if_touching(search, facing, normal, end);
    }
}

void contacts_find(struct world *world, struct solid *solid, const struct motion *motion,
                   real range, struct surroundings *found)
{
    found->touching.count = found->leading.count = 0;
    const struct block_list *near = terrain_near(
        &world->terrain, area_around(motion->position, real_add(solid->radius, range)));
    for (int i = 0; i < near->count; i++) {
        const struct search search = {&world->terrain, &near->items[i], motion->position, found};
        const struct area block = area_from(block_area(search.block), motion->position);
        solid_turn(solid, motion->angle);
        for (const struct piece *piece = solid->pieces; piece < solid->pieces + solid->piece_count;
             piece++) {
            struct gap gap;
            gap_measure(piece, solid->radius, &block, &gap);
            if (!real_less(gap.width, range))
                continue;
            struct facing facing;
            gap_facing(&gap, piece, solid->radius, &block, &facing);
            add_facing(&search, &facing, gap.normal);
        }
    }
}
