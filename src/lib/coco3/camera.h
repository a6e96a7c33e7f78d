/*
 * Which part of the field the screen shows, frame by frame.
 *
 * A path follows from the scene alone, so shuffle can count the bodies in view while it places
 * them. A camera that follows bodies needs the script; until there is one, it sees the whole field.
 */
#ifndef LIB_COCO3_CAMERA_H
#define LIB_COCO3_CAMERA_H

#include "lib/coco3/camera_views.h"
#include "lib/keys/normalize.h"
#include "lib/show/show.h"

/* The rule for the scene's "camera". It comes after "pegs". */
normalize_rule camera_normalize;

/* For any target, with a script or without. Close the camera after a failure too. */
bool camera_open(struct camera *camera, const struct show *show, struct diag *diag);
void camera_close(struct camera *camera);

#endif
