/*
 * The frames that the cartridge describes. The first pass starts on an empty screen, so it differs
 * from the later ones for a while; from `loop_start` on, all repeats. A show that ends repeats its
 * empty last picture.
 */
#ifndef ROMLINK_COCO3_PLAN_PLAY_SPAN_H
#define ROMLINK_COCO3_PLAN_PLAY_SPAN_H

#include "lib/coco3/camera.h"

struct play_span {
    struct camera camera;
    int loop_start, frames; /* after the last frame comes loop_start again */
    struct view least, most;
    bool scrolls;
};

/* Close it after a failure too. */
bool play_span_open(struct play_span *play_span, const struct show *show, struct diag *diag);
void play_span_close(struct play_span *play_span);

/* The frame, below play_span->frames, that shows the same as `frame`. */
int play_span_fold(const struct play_span *play_span, int frame);

#endif
