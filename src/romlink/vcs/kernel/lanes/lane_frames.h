/* Sprite frames as the two-lane kernel reads them. */
#ifndef ROMLINK_VCS_LANE_FRAMES_H
#define ROMLINK_VCS_LANE_FRAMES_H

#include "romlink/vcs/link/module.h"

/* The kernel reads this many blank rows beyond a frame. Its pointer is to the lowest of them. */
enum { BLANK_ROWS_BELOW = 5, BLANK_ROWS_ABOVE = 3 };

/* Adds pfMirrors, pfFrames0 and on; with `turns`, also pfFrameLows, pfFrameHighs and pfTurnWraps.
 */
void link_lane_frames(const struct module_job *job, bool turns);

#endif
