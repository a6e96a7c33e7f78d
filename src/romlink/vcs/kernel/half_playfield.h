/* A repeated or mirrored map, for the kernels that write the playfield once a line. */
#ifndef ROMLINK_VCS_HALF_PLAYFIELD_H
#define ROMLINK_VCS_HALF_PLAYFIELD_H

#include "romlink/vcs/link/module.h"

/*
 * Adds pfPegs, which has four bytes for each row from the bottom, and the constants that read it.
 * With effects, a row's colour byte is its index for pfLoadPegColor. False after an error.
 */
bool link_half_playfield(const struct module_job *job);

#endif
