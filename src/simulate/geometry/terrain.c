#include "simulate/geometry/terrain.h"

#include <stdlib.h>

#include "lib/base/memory.h"

/* A wall is endless, so it is made of blocks of this length. One of them spans the field. */
enum { WALL_THICKNESS = 64, WALL_LENGTH = 1024, WALL_START = -128 };

enum { CACHE_MARGIN = 12 };

void block_list_add(struct block_list *list, struct block block)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = memory_resize(list->items, (size_t)list->capacity, sizeof block);
    }
    list->items[list->count++] = block;
}

/* The column and the row may lie outside the map. */
static bool is_peg(const struct scene *scene, int column, int row)
{
    const struct peg_grid *pegs = &scene->pegs;
    if (row < 0 || row >= pegs->rows || (scene->walled && (column < 0 || column >= pegs->columns)))
        return false;
    return peg_at(pegs, floor_mod(column, pegs->columns), row);
}

/* The length of the run of pegs that starts at this cell, or 0. A full row starts at column 0. */
static int run_length(const struct scene *scene, int column, int row)
{
    const bool continued = is_peg(scene, column - 1, row);
    int length = 0;
    while ((!continued || column == 0) && length < scene->pegs.columns &&
           is_peg(scene, column + length, row))
        length++;
    return continued && length < scene->pegs.columns ? 0 : length;
}

/* Adds the block whose top row is this run: equal runs below it are part of it. */
static void add_block(struct terrain *terrain, int column, int row, int length)
{
    const struct scene *scene = terrain->scene;
    const int cell = scene->field.cell;
    int end = row + 1;
    while (run_length(scene, column, end) == length)
        end++;
    struct block block = {column * cell, row * cell, (column + length) * cell, end * cell,
                          length == scene->pegs.columns};
    for (int i = column; i < column + length; i++)
        block.joined = block.joined || is_peg(scene, i, row - 1) || is_peg(scene, i, end);
    for (int i = row; i < end; i++)
        block_list_add(&terrain->rows[i], block);
    terrain->overhang = int_max(terrain->overhang, block.right - scene->field.width);
}

void terrain_build(const struct scene *scene, struct terrain *terrain)
{
    *terrain =
        (struct terrain){.scene = scene, .rows = NEW_ARRAY(struct block_list, scene->pegs.rows)};
    for (int row = 0; row < scene->pegs.rows; row++)
        for (int column = 0; column < scene->pegs.columns; column++) {
            const int length = run_length(scene, column, row);
            if (length > 0 && run_length(scene, column, row - 1) != length)
                add_block(terrain, column, row, length);
        }
}

void terrain_free(struct terrain *terrain)
{
    for (int row = 0; row < terrain->scene->pegs.rows; row++)
        free(terrain->rows[row].items);
    free(terrain->rows);
}

/* `within` is in whole pixels, with its right and bottom included. */
static void find_pegs(const struct terrain *terrain, const struct bounding_box *within, int shift,
                      struct block_list *found)
{
    const int cell = terrain->scene->field.cell;
    const int left = within->left - shift, right = within->right - shift;
    const int first = int_max(within->top, 0) / cell;
    const int last = int_min(within->bottom / cell, terrain->scene->pegs.rows - 1);
    for (int row = first; row <= last; row++) {
        const struct block_list *list = &terrain->rows[row];
        for (int i = 0; i < list->count; i++) {
            struct block block = list->items[i];
            if (block.right < left || block.left > right || (row > first && block.top < row * cell))
                continue;
            block.left += shift;
            block.right += shift;
            block_list_add(found, block);
        }
    }
}

static void find_wall(const struct bounding_box *within, int left, struct block_list *found)
{
    for (int top = within->top - floor_mod(within->top - WALL_START, WALL_LENGTH);
         top <= within->bottom; top += WALL_LENGTH)
        block_list_add(found,
                       (struct block){left, top, left + WALL_THICKNESS, top + WALL_LENGTH, true});
}

static void find_blocks(const struct terrain *terrain, struct bounding_box within,
                        struct block_list *found)
{
    const int width = terrain->scene->field.width;
    found->count = 0;
    if (terrain->scene->walled) {
        find_pegs(terrain, &within, 0, found);
        if (within.left <= 0)
            find_wall(&within, -WALL_THICKNESS, found);
        if (within.right >= width)
            find_wall(&within, width, found);
    } else if (within.bottom >= 0) {
        const int from = within.left - terrain->overhang;
        for (int shift = from - floor_mod(from, width); shift <= within.right; shift += width)
            find_pegs(terrain, &within, shift, found);
    }
}

static void refill_cache(struct block_cache *cache, int left, int top, int right, int bottom)
{
    cache->covered = (struct bounding_box){left - CACHE_MARGIN, top - CACHE_MARGIN / 2,
                                           right + CACHE_MARGIN, bottom + 2 * CACHE_MARGIN};
    find_blocks(cache->terrain, cache->covered, &cache->held);
    struct block_list *found = &cache->found;
    if (found->capacity < cache->held.capacity) {
        found->capacity = cache->held.capacity;
        found->items = memory_resize(found->items, (size_t)found->capacity, sizeof *found->items);
    }
}

const struct block_list *blocks_within(struct block_cache *cache, int left, int top, int right,
                                       int bottom)
{
    const struct bounding_box *covered = &cache->covered;
    if (left < covered->left || top < covered->top || right > covered->right ||
        bottom > covered->bottom)
        refill_cache(cache, left, top, right, bottom);
    const struct block_list *from = &cache->held;
    struct block *found = cache->found.items;
    int count = 0;
    for (int i = 0; i < from->count; i++) {
        const struct block *block = &from->items[i];
        found[count] = *block; /* kept or not without a branch, which could not be predicted */
        count += (block->left <= right) & (block->right > left) & (block->top <= bottom) &
                 (block->bottom > top);
    }
    cache->found.count = count;
    return &cache->found;
}

void block_cache_reset(struct block_cache *cache, const struct terrain *terrain)
{
    cache->terrain = terrain;
    cache->covered = (struct bounding_box){.left = 1, .right = 0};
}

void block_cache_free(struct block_cache *cache)
{
    free(cache->held.items);
    free(cache->found.items);
}

static bool is_solid(const struct scene *scene, int x, int y)
{
    const int cell = scene->field.cell;
    return (scene->walled && (x < 0 || x >= scene->field.width)) ||
           is_peg(scene, (int)floor_div(x, cell), (int)floor_div(y, cell));
}

/* On one axis: -1 or 1 if the contact is at that end of the block and pushes away from it. */
static int end_pushed_from(real at, real push, int low, int high)
{
    const real near = real_ratio(1, 4), slight = real_ratio(1, 1024);
    if (real_less(push, real_neg(slight)) && real_less(at, real_add(real_int(low), near)))
        return -1;
    return real_less(slight, push) && real_less(real_sub(real_int(high), near), at);
}

bool terrain_is_seam(const struct terrain *terrain, const struct block *block, struct vec point,
                     struct vec normal)
{
    if (!block->joined)
        return false;
    const int x = int_clamp(real_floor(point.x), block->left, block->right - 1);
    const int y = int_clamp(real_floor(point.y), block->top, block->bottom - 1);
    const int dx = end_pushed_from(point.x, normal.x, block->left, block->right);
    const int dy = end_pushed_from(point.y, normal.y, block->top, block->bottom);
    return (dx && is_solid(terrain->scene, x + dx, y)) ||
           (dy && is_solid(terrain->scene, x, y + dy));
}
