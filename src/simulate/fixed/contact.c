#include "simulate/fixed/contact.h"

#include "simulate/gap.h"

/* A face of one shape, and the edge of the other that lies most nearly along it. */
struct facing {
    struct vec face[2];
    struct contact edge[2]; /* the nearer end first */
};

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

static void set_edge(struct facing *facing, const struct gap *gap, struct vec near, struct vec far)
{
    const real rise = real_abs(vec_dot(gap->normal, vec_sub(far, near)));
    facing->edge[0] = (struct contact){near, gap->normal, gap->width};
    facing->edge[1] = (struct contact){far, gap->normal, real_add(gap->width, rise)};
}

/* The block's side that faces along `normal`, from its leading corner. */
static void block_side(const struct area *block, struct vec normal, struct vec ends[2])
{
    const struct vec near = area_corner_against(block, vec_neg(normal));
    const bool upright = real_less(real_abs(normal.y), real_abs(normal.x));
    ends[0] = ends[1] = near;
    if (upright)
        ends[1].y = real_sub(real_add(block->top, block->bottom), near.y);
    else
        ends[1].x = real_sub(real_add(block->left, block->right), near.x);
}

/* The piece's edge that faces against `normal`, from its leading corner. */
static void piece_edge(const struct piece *piece, struct vec normal, struct vec ends[2])
{
    int near = 0;
    real least = vec_dot(normal, piece->corners[0]);
    for (int i = 1; i < piece->count; i++) {
        const real height = vec_dot(normal, piece->corners[i]);
        near = real_less(height, least) ? i : near;
        least = real_min(least, height);
    }
    const int before = near > 0 ? near - 1 : piece->count - 1;
    const int after = near + 1 < piece->count ? near + 1 : 0;
    const bool onward =
        real_less(vec_dot(normal, piece->normals[near]), vec_dot(normal, piece->normals[before]));
    ends[0] = piece->corners[near];
    ends[1] = piece->corners[onward ? after : before];
}

static struct facing facing_of(const struct piece *piece, const struct area *block,
                               const struct gap *gap)
{
    struct facing facing;
    struct vec edge[2];
    if (gap->face == NO_FACE) {
        block_side(block, gap->normal, facing.face);
        piece_edge(piece, gap->normal, edge);
    } else {
        facing.face[0] = piece->corners[gap->face];
        facing.face[1] = piece->corners[gap->face + 1 < piece->count ? gap->face + 1 : 0];
        block_side(block, gap->normal, edge);
    }
    set_edge(&facing, gap, edge[0], edge[1]);
    return facing;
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

static void add_circle(const struct search *search, const struct gap *gap, real radius)
{
    const struct contact contact = {vec_scale(gap->normal, real_neg(radius)), gap->normal,
                                    gap->width};
    add_contact(&search->found->leading, contact);
    add_if_touching(search, contact);
}

static void add_facing(const struct search *search, const struct facing *facing)
{
    for (int end = 0; end < 2; end++) {
        add_contact(&search->found->leading, facing->edge[end]);
        if (is_touch(facing->edge[0].gap))
            add_if_touching(search, clipped_end(facing, end));
    }
}

void contacts_find(struct world *world, struct solid *solid, const struct motion *motion,
                   real range, struct surroundings *found)
{
    found->touching.count = found->leading.count = 0;
    terrain_find(&world->terrain, area_around(motion->position, real_add(solid->radius, range)),
                 &world->near);
    for (int i = 0; i < world->near.count; i++) {
        const struct search search = {&world->terrain, &world->near.items[i], motion->position,
                                      found};
        const struct area block = area_from(block_area(search.block), motion->position);
        solid_turn(solid, motion->angle);
        for (const struct piece *piece = solid->pieces; piece < solid->pieces + solid->piece_count;
             piece++) {
            const struct gap gap = gap_measure(piece, solid->radius, &block);
            if (!real_less(gap.width, range))
                continue;
            if (piece->count == 0) {
                add_circle(&search, &gap, solid->radius);
            } else {
                const struct facing facing = facing_of(piece, &block, &gap);
                add_facing(&search, &facing);
            }
        }
    }
}
