/* The colours of shaded bodies' rows, as the two-lane kernel reads them. */
#ifndef ROMLINK_VCS_LANE_SHADES_H
#define ROMLINK_VCS_LANE_SHADES_H

#include "romlink/vcs/link/module.h"

/*
 * Adds pfShades, and pfFrameShades or, if nothing turns, pfFrameShade. Sets `colors` to
 * the byte that each script entry has pfAimLane add to those. False after an error.
 */
bool link_lane_shades(const struct module_job *job, bool turns, int *colors);

#endif
