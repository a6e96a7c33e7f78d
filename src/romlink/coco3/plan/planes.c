#include "romlink/coco3/plan/planes.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

enum {
    BLOCK_LINES = BLOCK_BYTES / LINE_BYTES,
    TILE_REACH = PLANE_ROWS * TILE_SIDE - VIEW_LINES,
    SPARE_LINES = 2, /* for what runs over the end of a line into the next */
};

/* How far beyond the view a tile or a body in view may reach, in pixels. */
static int measure_reach(const struct show *show)
{
    int reach = TILE_REACH;
    for (int body = 0; body < show->scene.body_count; body++)
        for (int frame = 0; frame < show->sprites[body].frame_count; frame++) {
            const struct extent *lit = &show->sprites[body].extents[frame];
            reach = int_max(reach, int_max(lit->right - lit->left, lit->bottom - lit->top));
        }
    return reach;
}

/* The most lines by which one buffer's view may differ from the other's. */
static int measure_lag(const struct play_span *play_span)
{
    const struct camera *camera = &play_span->camera;
    int lag = 0;
    for (int frame = 0; frame < play_span->frames; frame++)
        for (int step = 1; step <= MOST_STEPS; step++)
            lag = int_max(lag,
                          abs(camera_view(camera, frame + step).y - camera_view(camera, frame).y));
    return lag;
}

int planes_address(const struct planes *planes, int x, int y)
{
    return planes->map_origin + y * LINE_BYTES + (int)floor_div(x, 2);
}

/* Neighbours may share the margin between them, since nothing there is ever shown. */
static struct planes arrange_still(int reach, struct view view)
{
    const int margin = TILE_BYTES * (int)ceil_div(reach, TILE_SIDE);
    const int spacing = (int)ceil_div(VIEW_LINES + reach, BLOCK_LINES);
    return (struct planes){
        .count = 2,
        .spacing = spacing,
        .map_origin = (reach - view.y) * LINE_BYTES + margin - view.x / 2,
        .lines = spacing * BLOCK_LINES + VIEW_LINES + 2 * reach,
        .columns = VIEW_BYTES + 2 * margin,
    };
}

struct planes planes_arrange(const struct show *show, const struct play_span *play_span,
                             const struct scenery *scenery)
{
    const int reach = measure_reach(show);
    const struct view least = play_span->least, most = play_span->most;
    const struct view first = {least.x - scenery->corner.x, least.y - scenery->corner.y};
    if (!play_span->scrolls)
        return arrange_still(reach, first);

    const int height = VIEW_LINES + 2 * reach + SPARE_LINES;
    struct planes planes = {
        .count = 4,
        .spacing = (int)ceil_div(height + measure_lag(play_span), BLOCK_LINES),
        .map_origin = (reach + 1 - first.y) * LINE_BYTES,
        .columns = LINE_BYTES,
    };
    planes.lines = (planes.count - 1) * planes.spacing * BLOCK_LINES + height + most.y - least.y +
                   (int)ceil_div(most.x - scenery->corner.x, 2 * LINE_BYTES);
    return planes;
}
