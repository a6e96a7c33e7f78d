/* A repeated or mirrored map, for the kernels that write the playfield once a line. */
#ifndef ROMLINK_VCS_HALF_PLAYFIELD_H
#define ROMLINK_VCS_HALF_PLAYFIELD_H

#include "romlink/vcs/link/module.h"

enum { MOST_PEG_SHARERS = 8 };

/* Parts whose maps go into the same tables, so that the same code can draw them all. */
struct peg_sharers {
    const struct vcs_part *parts[MOST_PEG_SHARERS];
    int count;
};

/*
 * Adds pfPegs, which has four bytes for each row from the bottom, and the constants that read it.
 * With effects, a row's colour byte is its index for pfLoadPegColor.
 * `sharers` may be NULL; with two or more, pfSharesPegs is set.
 */
void link_half_playfield(const struct module_job *job, const struct peg_sharers *sharers);

#endif
