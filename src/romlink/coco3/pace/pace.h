/*
 * Chooses the frames that get a picture. A picture that takes two or three fields to draw must be
 * of the frame at which it will appear, so the player has to know that before it starts.
 */
#ifndef ROMLINK_COCO3_PACE_PACE_H
#define ROMLINK_COCO3_PACE_PACE_H

#include "romlink/coco3/pace/picture_costs.h"

struct pace pace_plan(const struct picture_costs *costs);
bool pace_drops_frames(const struct pace *pace, int frames);
void pace_free(struct pace *pace);

#endif
