#include "lib/coco3/camera_path.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

struct stop {
    int frame;
    struct view view;
};

struct route {
    struct stop *stops;
    int count;
};

enum {
    TOUR_STOPS = 4,
    CAMERA_CRUISE_SPEED = 2, /* pixels a frame, on the moves that the scene does not time */
};

static bool same_view(struct view a, struct view b)
{
    return a.x == b.x && a.y == b.y;
}

static void cruise_to(struct route *route, struct view view)
{
    const struct stop last = route->stops[route->count - 1];
    if (!same_view(last.view, view))
        route->stops[route->count++] = (struct stop){
            last.frame + camera_travel_time(last.view, view, CAMERA_CRUISE_SPEED), view};
}

/* With room for one more stop, the way home. */
static struct route route_read(const json_t *path, struct view most)
{
    const int count = path ? (int)json_array_size(path) : TOUR_STOPS;
    struct route route = {NEW_ARRAY(struct stop, count + 1), path ? count : 1};
    if (!path) {
        cruise_to(&route, (struct view){most.x, 0});
        cruise_to(&route, most);
        cruise_to(&route, (struct view){0, most.y});
        return route;
    }
    for (int i = 0; i < count; i++) {
        const json_t *stop = json_array_get(path, (size_t)i);
        route.stops[i] = (struct stop){(int)json_integer_value(json_object_get(stop, "frame")),
                                       {(int)json_integer_value(json_object_get(stop, "x")),
                                        (int)json_integer_value(json_object_get(stop, "y"))}};
    }
    return route;
}

static bool route_moves(const struct route *route)
{
    for (int i = 1; i < route->count; i++)
        if (!same_view(route->stops[i].view, route->stops[0].view))
            return true;
    return false;
}

/* Fills in one view for each frame before the last stop. */
static void route_trace(const struct route *route, struct view *views)
{
    struct stop from = {0, route->stops[0].view};
    for (int i = 0; i < route->count; from = route->stops[i++]) {
        const struct stop to = route->stops[i];
        for (int frame = from.frame; frame < to.frame; frame++)
            views[frame] =
                camera_between(from.view, to.view, frame - from.frame, to.frame - from.frame);
    }
}

static int route_frames(const struct route *route)
{
    return route->stops[route->count - 1].frame;
}

static void play_once(struct camera *camera, const struct route *route)
{
    camera->count = route_frames(route) + 1;
    camera->views = NEW_ARRAY(struct view, camera->count);
    route_trace(route, camera->views);
    camera->views[camera->count - 1] = route->stops[route->count - 1].view;
}

/* As many rounds as fill "show_seconds", or fit in "show_frames". */
static int count_rounds(const struct scene *scene, int period)
{
    if (scene->show_frames)
        return scene->show_frames / period;
    const int64_t frames = scaled(scene->show_seconds, scene->field.frames_per_1000_seconds) / 1000;
    return int_max(1, (int)ceil_div(frames, period));
}

static bool play_rounds(struct camera *camera, const struct scene *scene, const struct route *route,
                        struct diag *diag)
{
    const int period = route_frames(route), rounds = count_rounds(scene, period);
    if (rounds == 0) {
        diag_error(diag, AT_SCENE("show_frames"),
                   "the show loops after %d frames, but the camera takes %d to come round",
                   scene->show_frames, period);
        return diag_hint(diag, "give \"camera\" a shorter path, or make the show longer");
    }
    camera->count = rounds * period;
    camera->views = NEW_ARRAY(struct view, camera->count);
    for (int round = 0; round < rounds; round++)
        route_trace(route, camera->views + round * period);
    return true;
}

bool camera_plan_path(struct camera *camera, const struct scene *scene, const json_t *path,
                      struct view most, struct diag *diag)
{
    struct route route = route_read(path, most);
    bool ok = true;
    if (!route_moves(&route)) {
        route = (struct route){route.stops, 1};
        route.stops[0].frame = 0;
        play_once(camera, &route);
    } else if (camera->loops) {
        cruise_to(&route, route.stops[0].view);
        ok = play_rounds(camera, scene, &route, diag);
    } else {
        play_once(camera, &route);
    }
    free(route.stops);
    return ok;
}
