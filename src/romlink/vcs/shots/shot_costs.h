/* The longest update of an export on demand. */
#ifndef ROMLINK_VCS_SHOT_COSTS_H
#define ROMLINK_VCS_SHOT_COSTS_H

#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/image/vcs_image.h"

/* A bound for every order of calls, in cycles. It runs each shot on `cpu`. */
int shots_worst_update(const struct vcs_image *export, struct cpu *cpu);

#endif
