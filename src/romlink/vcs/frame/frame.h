/* The constants of the frame that the modules hook into: cartridge.asm, or export.asm. */
#ifndef ROMLINK_VCS_FRAME_H
#define ROMLINK_VCS_FRAME_H

#include "romlink/vcs/link/module.h"

/* The scanlines from the end of VSYNC to the field. */
int frame_blank_lines(const struct tv *tv);

void link_frame(const struct module_job *job, int banks);

#endif
