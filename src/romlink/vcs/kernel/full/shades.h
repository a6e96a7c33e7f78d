/* The colours of shaded bodies' rows, as the full kernel reads them. */
#ifndef ROMLINK_VCS_SHADES_H
#define ROMLINK_VCS_SHADES_H

#include "romlink/vcs/link/module.h"

/*
 * Adds pfShades and pfFrameShades. `entries` is a copy of the script's: each one's colour becomes
 * the byte from which pfTakeColor finds its shade. False after an error.
 */
bool link_shades(const struct module_job *job, struct entry *entries);

#endif
