/* The colours of shaded bodies' rows, as the full kernel reads them. */
#ifndef ROMLINK_VCS_SHADES_H
#define ROMLINK_VCS_SHADES_H

#include "romlink/vcs/link/module.h"

/*
 * Adds pfShades and pfFrameShades. `colors` gains for each script entry
 * the byte from which pfTakeColor finds its shade. False after an error.
 */
bool link_shades(const struct module_job *job, int *colors);

#endif
