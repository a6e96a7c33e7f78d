/*
 * What a body can hit: the pegs, merged into rectangular blocks, and the walls.
 *
 * Without walls the pegs repeat to the left and right for ever, since a body's x does not wrap.
 */
#ifndef SIMULATE_TERRAIN_H
#define SIMULATE_TERRAIN_H

#include "lib/scene/scene.h"
#include "simulate/vec.h"

/* In whole pixels; right and bottom are just outside. */
struct block {
    int left, top, right, bottom;
    bool joined; /* along part of a side, to another block */
};

struct block_list {
    struct block *items;
    int count, capacity;
};

struct terrain {
    const struct scene *scene;
    struct block_list *rows;      /* for each row of pegs, the blocks that cross it */
    int overhang;                 /* how far a block reaches past the right edge */
    struct bounding_box district; /* around the last search: the next is likely to lie in it too */
    struct block_list in_district, found;
};

void terrain_build(const struct scene *scene, struct terrain *terrain);
void terrain_free(struct terrain *terrain);

/* The blocks that hold any of those pixels, right and bottom included; until the next call. */
const struct block_list *terrain_within(struct terrain *terrain, int left, int top, int right,
                                        int bottom);

static inline const struct block_list *terrain_near(struct terrain *terrain, struct area area)
{
    return terrain_within(terrain, real_floor(area.left), real_floor(area.top),
                          real_floor(area.right), real_floor(area.bottom));
}

/* Makes the order of later results independent of earlier searches. */
void terrain_forget(struct terrain *terrain);

/*
 * Whether a contact at `point`, pushing along `normal`, is with a face or corner that another block
 * covers. A body that slid over such a seam would trip on it.
 */
bool terrain_is_seam(const struct terrain *terrain, const struct block *block, struct vec point,
                     struct vec normal);

void block_list_add(struct block_list *list, struct block block);

static inline struct area block_area(const struct block *block)
{
    return (struct area){real_int(block->left), real_int(block->top), real_int(block->right),
                         real_int(block->bottom)};
}

#endif
