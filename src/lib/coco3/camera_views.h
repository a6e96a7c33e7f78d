/* A camera's view on each frame, and the straight moves that take it from one view to another. */
#ifndef LIB_COCO3_CAMERA_VIEWS_H
#define LIB_COCO3_CAMERA_VIEWS_H

#include "lib/show/segment.h"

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

/* Frames count from power-on. Without a script, give the frame within its pass. */
struct view camera_view(const struct camera *camera, int frame);

/* Whether the box around the placement's lit pixels reaches into the view. */
bool camera_sees(const struct camera *camera, int frame, const struct sprite *sprite,
                 const struct placement *placement);

/* The frames that a move takes at `speed`. */
int camera_travel_time(struct view from, struct view to, int speed);

/* The view `done` frames into a straight move of `total` frames. */
struct view camera_between(struct view from, struct view to, int done, int total);

#endif
