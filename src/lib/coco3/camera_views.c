#include "lib/coco3/camera_views.h"

#include <stdlib.h>

#include "lib/base/numbers.h"

int camera_travel_time(struct view from, struct view to, int speed)
{
    return (int)ceil_div(int_max(abs(to.x - from.x), abs(to.y - from.y)), speed);
}

struct view camera_between(struct view from, struct view to, int done, int total)
{
    return (struct view){from.x + (int)round_div((int64_t)(to.x - from.x) * done, total),
                         from.y + (int)round_div((int64_t)(to.y - from.y) * done, total)};
}

struct view camera_view(const struct camera *camera, int frame)
{
    if (camera->loop_length > 0)
        frame %= camera->loop_length;
    if (frame >= camera->count)
        frame = camera->loops ? 0 : camera->count - 1;
    return camera->views[frame];
}

bool camera_sees(const struct camera *camera, int frame, const struct sprite *sprite,
                 const struct placement *placement)
{
    if (camera->is_whole)
        return true;
    const struct view view = camera_view(camera, frame);
    const struct extent *lit = &sprite->extents[placement->frame];
    const int top = placement->y - view.y;
    const int left = floor_mod(placement->x + lit->left - view.x, camera->field_width);
    return top + lit->bottom > 0 && top + lit->top < camera->height &&
           (left < camera->width || left + lit->right - lit->left > camera->field_width);
}
