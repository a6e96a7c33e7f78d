/* The palette, and the part of the field that the camera passes, cut into tiles. */
#ifndef ROMLINK_COCO3_PLAN_SCENERY_H
#define ROMLINK_COCO3_PLAN_SCENERY_H

#include "romlink/coco3/machine.h"
#include "romlink/coco3/plan/play_span.h"

enum { MOST_TILES = 255, MOST_MAP_SIDE = 255 };

/* Palette indexes. */
struct tile {
    uint8_t pixels[TILE_SIDE][TILE_SIDE];
};

struct scenery {
    uint8_t colors[COLOR_CODES]; /* hardware codes; the first is the commonest in the field */
    int color_count;             /* may pass PALETTE_COLORS, which scenery_check_colors refuses */
    int field_color_count;

    struct view corner; /* the map's top left in the field; it has a margin of blank tiles */
    int columns, rows;
    uint8_t *map;                      /* row by row */
    struct tile tiles[1 + MOST_TILES]; /* the first is all colour 0 */
    int tile_count;                    /* without it */
    bool is_opaque; /* so few are blank that scrolling had better paint every byte */
};

/* Free the scenery after a failure too. */
bool scenery_build(struct scenery *scenery, const struct scene *scene,
                   const struct play_span *play_span, struct diag *diag);
void scenery_free(struct scenery *scenery);

/* The palette index of a hardware code, which is added if it is new. */
int scenery_ink(struct scenery *scenery, int code);
bool scenery_check_colors(const struct scenery *scenery, struct diag *diag);

/* Whether the byte that holds this pixel of the map is anything but blank. */
bool scenery_marks(const struct scenery *scenery, int x, int y);

static inline int scenery_tile(const struct scenery *scenery, int column, int row)
{
    return scenery->map[row * scenery->columns + column];
}

#endif
