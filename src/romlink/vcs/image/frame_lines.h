/*
 * Whether every frame of a cartridge is ready in time to be drawn, found by playing it.
 * Two lanes, parts, and effects at 60 Hz are played. Other shows have time for their worst frame.
 */
#ifndef ROMLINK_VCS_FRAME_LINES_H
#define ROMLINK_VCS_FRAME_LINES_H

#include "romlink/vcs/image/vcs_image.h"

/* False after an error that names the first frame that is too long. */
bool frame_lines_check(const struct vcs_image *image, struct diag *diag);

#endif
