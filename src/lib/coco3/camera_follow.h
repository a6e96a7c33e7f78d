/* A camera that rides down with one body after another, and glides from each to the next. */
#ifndef LIB_COCO3_CAMERA_FOLLOW_H
#define LIB_COCO3_CAMERA_FOLLOW_H

#include "lib/coco3/camera_views.h"
#include "lib/show/show.h"

/* Fills in the views. `most` is the field's last view. `name` is a drop's or a body's, or NULL. */
bool camera_plan_follow(struct camera *camera, const struct show *show, const char *name,
                        struct view most, struct diag *diag);

#endif
