#include "romlink/coco3/plan/scenery.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/coco3/tiles.h"

enum { OPAQUE_PERCENT = 40 };

int scenery_ink(struct scenery *scenery, int code)
{
    const uint8_t *found = memchr(scenery->colors, code, (size_t)scenery->color_count);
    if (found)
        return (int)(found - scenery->colors);
    scenery->colors[scenery->color_count] = (uint8_t)code;
    return scenery->color_count++;
}

bool scenery_check_colors(const struct scenery *scenery, struct diag *diag)
{
    if (scenery->color_count <= PALETTE_COLORS)
        return true;
    struct buffer list = {0};
    for (int i = 0; i < scenery->color_count; i++)
        buffer_format(&list, " $%02X", scenery->colors[i]);
    diag_error(diag, AT_KEY(NULL, "scene"),
               "the show has %d colours, but the CoCo 3 shows %d: the field has %d and the bodies "
               "add %d (%s)",
               scenery->color_count, PALETTE_COLORS, scenery->field_color_count,
               scenery->color_count - scenery->field_color_count, buffer_text(&list) + 1);
    buffer_free(&list);
    return diag_hint(diag, "use fewer, or share them; a shaded body or a bevelled peg takes three");
}

static int commonest(const uint8_t *codes, int size)
{
    int counts[COLOR_CODES] = {0}, best = 0;
    for (int i = 0; i < size; i++)
        counts[codes[i]]++;
    for (int code = 0; code < COLOR_CODES; code++)
        best = counts[code] > counts[best] ? code : best;
    return best;
}

static struct tile cut_tile(struct scenery *scenery, const struct field *field,
                            const uint8_t *codes, int column, int row)
{
    const int left = scenery->corner.x + column * TILE_SIDE;
    const int top = scenery->corner.y + row * TILE_SIDE;
    struct tile tile = {0};
    if (left < 0 || top < 0 || left >= field->width || top >= field->height)
        return tile;
    for (int y = 0; y < TILE_SIDE; y++)
        for (int x = 0; x < TILE_SIDE; x++)
            tile.pixels[y][x] =
                (uint8_t)scenery_ink(scenery, codes[(top + y) * field->width + left + x]);
    return tile;
}

/* Returns its number, or -1 if there is no room for it. */
static int keep_tile(struct scenery *scenery, const struct tile *tile)
{
    for (int i = 0; i <= scenery->tile_count; i++)
        if (memcmp(&scenery->tiles[i], tile, sizeof *tile) == 0)
            return i;
    if (scenery->tile_count == MOST_TILES)
        return -1;
    scenery->tiles[++scenery->tile_count] = *tile;
    return scenery->tile_count;
}

static bool cut_tiles(struct scenery *scenery, const struct field *field, const uint8_t *codes,
                      struct diag *diag)
{
    for (int row = 0; row < scenery->rows; row++)
        for (int column = 0; column < scenery->columns; column++) {
            const struct tile tile = cut_tile(scenery, field, codes, column, row);
            const int number = keep_tile(scenery, &tile);
            if (number < 0) {
                diag_error(diag, AT_SCENE("tiles"),
                           "the field has more than %d different tiles of %dx%d pixels; the next "
                           "is at (%d, %d)",
                           MOST_TILES, TILE_SIDE, TILE_SIDE, scenery->corner.x + column * TILE_SIDE,
                           scenery->corner.y + row * TILE_SIDE);
                return diag_hint(diag, "use smaller pictures, with sides that are multiples of %d",
                                 TILE_SIDE);
            }
            scenery->map[row * scenery->columns + column] = (uint8_t)number;
        }
    return true;
}

static bool size_map(struct scenery *scenery, const struct play_span *play_span, struct diag *diag)
{
    /* One tile before the first view, where the odd planes trail. */
    const int left = play_span->least.x / TILE_SIDE - 1, top = play_span->least.y / TILE_SIDE - 1;
    scenery->corner = (struct view){left * TILE_SIDE, top * TILE_SIDE};
    scenery->columns = play_span->most.x / TILE_SIDE - left + PLANE_COLUMNS;
    scenery->rows = play_span->most.y / TILE_SIDE - top + PLANE_ROWS;
    if (scenery->columns <= MOST_MAP_SIDE && scenery->rows <= MOST_MAP_SIDE)
        return true;
    diag_error(diag, AT_SCENE("pegs"),
               "the camera passes %d by %d cells, margins included, but the limit is %d each way",
               scenery->columns, scenery->rows, MOST_MAP_SIDE);
    return diag_hint(diag, "make the map smaller, or keep the camera to a part of it");
}

static bool is_crowded(const struct scenery *scenery)
{
    const int cells = scenery->columns * scenery->rows;
    int painted = 0;
    for (int i = 0; i < cells; i++)
        painted += scenery->map[i] != 0;
    return 100 * painted > OPAQUE_PERCENT * cells;
}

bool scenery_build(struct scenery *scenery, const struct scene *scene,
                   const struct play_span *play_span, struct diag *diag)
{
    *scenery = (struct scenery){0};
    if (!size_map(scenery, play_span, diag))
        return false;
    const int size = scene->field.width * scene->field.height;
    uint8_t *codes = NEW_ARRAY(uint8_t, size);
    tiles_paint(scene, codes);
    scenery_ink(scenery, commonest(codes, size));
    scenery->map = NEW_ARRAY(uint8_t, scenery->columns * scenery->rows);
    const bool ok = cut_tiles(scenery, &scene->field, codes, diag);
    scenery->field_color_count = scenery->color_count;
    scenery->is_opaque = play_span->scrolls && is_crowded(scenery);
    free(codes);
    return ok;
}

void scenery_free(struct scenery *scenery)
{
    free(scenery->map);
}

bool scenery_marks(const struct scenery *scenery, int x, int y)
{
    if (x < 0 || y < 0 || x >= scenery->columns * TILE_SIDE || y >= scenery->rows * TILE_SIDE)
        return false;
    const struct tile *tile = &scenery->tiles[scenery_tile(scenery, x / TILE_SIDE, y / TILE_SIDE)];
    const uint8_t *pair = &tile->pixels[y % TILE_SIDE][x % TILE_SIDE & ~1];
    return pair[0] || pair[1];
}
