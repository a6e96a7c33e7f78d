/* A camera that moves in straight lines between timed stops. */
#ifndef LIB_COCO3_CAMERA_PATH_H
#define LIB_COCO3_CAMERA_PATH_H

#include "lib/coco3/camera_views.h"
#include "lib/scene/scene.h"

/* Fills in the views. `most` is the field's last view. A NULL path tours the field's corners. */
bool camera_plan_path(struct camera *camera, const struct scene *scene, const json_t *path,
                      struct view most, struct diag *diag);

#endif
