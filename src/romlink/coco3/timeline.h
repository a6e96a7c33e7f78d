/*
 * The frames that the cartridge describes. The first pass starts on an empty screen, so it differs
 * from the later ones for a while; from `loop_start` on, all repeats. A show that ends repeats its
 * empty last picture.
 */
#ifndef ROMLINK_COCO3_TIMELINE_H
#define ROMLINK_COCO3_TIMELINE_H

#include "lib/coco3/camera.h"

struct timeline {
    struct camera camera;
    int loop_start, frames; /* after the last frame comes loop_start again */
    struct view least, most;
    bool scrolls;
};

/* Close it after a failure too. */
bool timeline_open(struct timeline *timeline, const struct show *show, struct diag *diag);
void timeline_close(struct timeline *timeline);

/* The frame, below timeline->frames, that shows the same as `frame`. */
int timeline_fold(const struct timeline *timeline, int frame);

#endif
