#include "simulate/fixed/contact.h"

/* A full list gives up its widest gap. */
static void add_contact(struct contact_list *list, struct contact contact)
{
    if (list->count < MAX_CONTACTS) {
        list->items[list->count++] = contact;
        return;
    }
    struct contact *widest = list->items;
    for (int i = 1; i < list->count; i++)
        if (real_less(widest->gap, list->items[i].gap))
            widest = &list->items[i];
    if (real_less(contact.gap, widest->gap))
        *widest = contact;
}

/* One end of the edge, moved along it until it is opposite the face. */
static struct contact clipped_end(const struct facing *facing, int which)
{
    struct contact end = facing->edge[which];
    const struct contact *other = &facing->edge[!which];
    const real a = vec_cross(end.normal, facing->face[0]),
               b = vec_cross(end.normal, facing->face[1]);
    const real from = vec_cross(end.normal, end.arm);
    const real shift = real_sub(real_clamp(from, real_min(a, b), real_max(a, b)), from);
    if (!real_positive(real_abs(shift)))
        return end;
    const real span = real_sub(vec_cross(end.normal, other->arm), from);
    if (!real_positive(real_abs(span)))
        return end;
    const real part = real_clamp(real_div(shift, span), REAL_ZERO, real_int(1));
    end.arm = vec_add(end.arm, vec_scale(vec_sub(other->arm, end.arm), part));
    end.gap = real_add(end.gap, real_mul(real_sub(other->gap, end.gap), part));
    return end;
}

static bool is_touch(real gap)
{
    return real_less(gap, real_ratio(TOUCH_HUNDREDTHS, PIXEL_UNITS));
}

struct search {
    const struct terrain *terrain;
    const struct block *block;
    struct vec centre;
    struct surroundings *found;
};

static void add_if_touching(const struct search *search, struct contact contact)
{
    if (is_touch(contact.gap) &&
        !terrain_is_seam(search->terrain, search->block, vec_add(search->centre, contact.arm),
                         contact.normal))
        add_contact(&search->found->touching, contact);
}

static void add_facing(const struct search *search, const struct facing *facing)
{
    for (int end = 0; end < facing->end_count; end++) {
        add_contact(&search->found->leading, facing->edge[end]);
        if (is_touch(facing->edge[0].gap))
            add_if_touching(search,
                            facing->end_count > 1 ? clipped_end(facing, end) : facing->edge[end]);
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
            const struct gap gap = gap_measure(piece, solid->radius, &block);
            if (!real_less(gap.width, range))
                continue;
            const struct facing facing = gap_facing(&gap, piece, solid->radius, &block);
            add_facing(&search, &facing);
        }
    }
}
