/*
 * Which part of the field the screen shows, frame by frame.
 *
 * A path follows from the scene alone, so shuffle can count the bodies in view while it places
 * them. A camera that follows bodies needs the script; until there is one, it sees the whole field.
 */
#ifndef LIB_COCO3_CAMERA_H
#define LIB_COCO3_CAMERA_H

#include "lib/doc/show.h"
#include "lib/scene/normalize.h"

enum {
    CAMERA_X_STEP = 2,    /* every view's x is a multiple of it */
    CAMERA_TOP_SPEED = 8, /* pixels a frame, on each axis */
};

/* Where in the field the screen's top left lies. */
struct view {
    int x, y;
};

struct camera {
    struct view *views; /* one a frame; then it rests, at the first if it loops */
    int count;          /* a looping show must be at least this long */
    int loop_length;    /* the script's; 0 if it does not loop, or is not there yet */
    int width, height;  /* of the view */
    int field_width;
    bool loops;
    bool is_whole; /* every body in flight counts as being in view */
};

/* The rule for the scene's "camera". It comes after "pegs". */
normalize_rule camera_normalize;

/* For any target, with a script or without. Close the camera after a failure too. */
bool camera_open(struct camera *camera, const struct show *show, struct diag *diag);
void camera_close(struct camera *camera);

/* Frames count from power-on. Without a script, give the frame within its pass. */
struct view camera_view(const struct camera *camera, int frame);

/* Whether the box around the placement's lit pixels reaches into the view. */
bool camera_sees(const struct camera *camera, int frame, const struct sprite *sprite,
                 const struct placement *placement);

#endif
