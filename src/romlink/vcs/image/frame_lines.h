/*
 * Whether every frame of a cartridge is ready in time to be drawn, found by playing it.
 * The other kernels have time for the worst that a script can ask; two lanes can be asked for more.
 */
#ifndef ROMLINK_VCS_FRAME_LINES_H
#define ROMLINK_VCS_FRAME_LINES_H

#include "romlink/vcs/image/vcs_image.h"

/* False after an error that names the first frame that is too long. */
bool frame_lines_check(const struct vcs_image *image, struct diag *diag);

#endif
