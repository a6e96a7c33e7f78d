/* The two ways to find a camera's views: what camera.c and its neighbours share. */
#ifndef LIB_COCO3_CAMERA_PLAN_H
#define LIB_COCO3_CAMERA_PLAN_H

#include "lib/coco3/camera.h"

/* The speed of the moves that the scene does not time, in pixels a frame. */
enum { CAMERA_CRUISE_SPEED = 2 };

/* Both fill in camera->views and camera->count. `most` is the field's last view. */

/* A NULL path is the tour of the field's corners. */
bool camera_plan_path(struct camera *camera, const struct scene *scene, const json_t *path,
                      struct view most, struct diag *diag);

/* `name` is a drop's or a body's; NULL follows any. */
bool camera_plan_follow(struct camera *camera, const struct show *show, const char *name,
                        struct view most, struct diag *diag);

/* The frames that a move takes at `speed`. */
int camera_travel_time(struct view from, struct view to, int speed);

/* The view `done` frames into a straight move of `total` frames. */
struct view camera_between(struct view from, struct view to, int done, int total);

#endif
