/*
 * Where the screen lies in memory, counted from the start of the RAM.
 *
 * A pixel's address is linear in its position, so a plane slides through memory with the camera
 * and no body ever meets a seam. All planes slide together, into the room that their neighbours
 * leave. Around each view is a margin that takes what bodies draw beyond its edges.
 */
#ifndef ROMLINK_COCO3_PLAN_PLANES_H
#define ROMLINK_COCO3_PLAN_PLANES_H

#include "romlink/coco3/plan/scenery.h"

struct planes {
    int count;
    int spacing;    /* blocks from one to the next */
    int map_origin; /* the address of the map's top left in the first plane */
    int lines;      /* that they ever reach */
    int columns;    /* bytes of each of those lines; the rest are free for code and data */
};

struct planes planes_arrange(const struct show *show, const struct play_span *play_span,
                             const struct scenery *scenery);

/* In the first plane, of a pixel of the map. */
int planes_address(const struct planes *planes, int x, int y);

#endif
