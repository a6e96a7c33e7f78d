/* A plan's shots as the one part of an export, with as many slots as they can use. */
#ifndef ROMLINK_VCS_SHOT_PART_H
#define ROMLINK_VCS_SHOT_PART_H

#include "romlink/vcs/link/vcs_part.h"
#include "romlink/vcs/shots/shot_plan.h"

/* Lowers the plan's flights to what RAM and a frame hold. Free `whole` after a failure too. */
bool shot_part_make(struct shot_plan *plan, struct vcs_show *whole, struct diag *diag);

#endif
