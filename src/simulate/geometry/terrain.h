/*
 * What a body can hit: the pegs, merged into rectangular blocks, and the walls.
 *
 * Without walls the pegs repeat to the left and right for ever, since a body's x does not wrap.
 */
#ifndef SIMULATE_GEOMETRY_TERRAIN_H
#define SIMULATE_GEOMETRY_TERRAIN_H

#include "lib/scene/scene.h"
#include "simulate/math/vec.h"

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
    struct block_list *rows; /* for each row of pegs, the blocks that cross it */
    int overhang;            /* how far a block reaches past the right edge */
};

/* The blocks around one body's last lookup, among which the next is likely to lie. Start from {0}.
 */
struct block_cache {
    const struct terrain *terrain;
    struct bounding_box covered;
    struct block_list held, found;
};

void terrain_build(const struct scene *scene, struct terrain *terrain);
void terrain_free(struct terrain *terrain);

/* Empties it, so that the order of later results does not depend on earlier lookups. */
void block_cache_reset(struct block_cache *cache, const struct terrain *terrain);
void block_cache_free(struct block_cache *cache);

/* The blocks that hold any of those pixels, right and bottom included; until the next call. */
const struct block_list *blocks_within(struct block_cache *cache, int left, int top, int right,
                                       int bottom);

static inline const struct block_list *blocks_near(struct block_cache *cache, struct area area)
{
    return blocks_within(cache, real_floor(area.left), real_floor(area.top), real_floor(area.right),
                         real_floor(area.bottom));
}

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
