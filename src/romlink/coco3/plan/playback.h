/*
 * The frames that the cartridge describes. The first pass starts on an empty screen, so it differs
 * from the later ones for a while; from `loop_start` on, all repeats. A show that ends repeats its
 * empty last picture.
 */
#ifndef ROMLINK_COCO3_PLAN_PLAYBACK_H
#define ROMLINK_COCO3_PLAN_PLAYBACK_H

#include "lib/coco3/camera.h"

struct playback {
    struct camera camera;
    int loop_start, frames; /* after the last frame comes loop_start again */
    struct view least, most;
    bool scrolls;
};

/* Close it after a failure too. */
bool playback_open(struct playback *playback, const struct show *show, struct diag *diag);
void playback_close(struct playback *playback);

/* The frame, below playback->frames, that shows the same as `frame`. */
int playback_fold(const struct playback *playback, int frame);

#endif
