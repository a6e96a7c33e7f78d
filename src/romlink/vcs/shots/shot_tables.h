/* The tables and constants of shots.asm. */
#ifndef ROMLINK_VCS_SHOT_TABLES_H
#define ROMLINK_VCS_SHOT_TABLES_H

#include "romlink/vcs/link/module.h"

/* For a job that has a plan, once the kernel is linked. */
void link_shots(const struct module_job *job);

#endif
