/*
 * Timed code reads the pegs at fixed addresses, so parts can share it only if their maps lie in the
 * same tables. The rows for a show with effects have the three cycles that this takes, unless hits
 * flash.
 */
#ifndef ROMLINK_VCS_PEG_SHARERS_H
#define ROMLINK_VCS_PEG_SHARERS_H

#include "romlink/vcs/kernel/half_playfield.h"

/* The job's part with those that are drawn by the same code, or none. */
struct peg_sharers find_peg_sharers(const struct module_job *job);

#endif
