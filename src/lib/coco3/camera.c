#include "lib/coco3/camera.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/coco3/camera_follow.h"
#include "lib/coco3/camera_path.h"

static bool stand_still(struct camera *camera)
{
    camera->views = NEW_ARRAY(struct view, 1);
    camera->count = 1;
    camera->is_whole = true;
    return true;
}

static bool plan_views(struct camera *camera, const struct show *show, struct diag *diag)
{
    const struct field *field = &show->scene.field;
    const struct view most = {field->width - camera->width, field->height - camera->height};
    const json_t *json = json_object_get(show->scene.json, "camera");
    const json_t *follow = json_object_get(json, "follow");

    if (most.x == 0 && most.y == 0)
        return stand_still(camera);
    if (!follow)
        return camera_plan_path(camera, &show->scene, json_object_get(json, "path"), most, diag);
    if (!(show->sections & SECTION_SCRIPT))
        return stand_still(camera);
    return camera_plan_follow(camera, show, json_string_value(follow), most, diag);
}

bool camera_open(struct camera *camera, const struct show *show, struct diag *diag)
{
    const struct scene *scene = &show->scene;
    const bool scripted = show->sections & SECTION_SCRIPT;
    *camera = (struct camera){
        .loops = scripted ? show->script.loop : scene->loop,
        .loop_length = scripted && show->script.loop ? show->script.length : 0,
        .width = int_min(scene->field.width, scene->target->screen_width),
        .height = int_min(scene->field.height, scene->tv->screen_height),
        .field_width = scene->field.width,
    };
    if (!plan_views(camera, show, diag))
        return false;
    for (int frame = 0; frame < camera->count; frame++)
        camera->views[frame].x -= camera->views[frame].x % CAMERA_X_STEP;

    if (camera->loop_length == 0 || camera->count <= camera->loop_length)
        return true;
    diag_error(diag, AT_KEY(AT_KEY(NULL, "script"), "length"),
               "the show loops after %d frames, but the camera's path takes %d",
               camera->loop_length, camera->count);
    return diag_hint(diag, "run shuffle again, or shorten the path and \"show_seconds\"");
}

void camera_close(struct camera *camera)
{
    free(camera->views);
    *camera = (struct camera){0};
}
