/* Whether the kernel can show a group, and in which lanes. */
#ifndef SEPMATRIX_GROUP_LANES_H
#define SEPMATRIX_GROUP_LANES_H

#include "lib/show/lanes.h"

/*
 * Sets the lane of each of one group's segments. Lane 0 is the one that empties first, so that fast
 * bodies follow fast ones. The clash's frame counts from the group's start. A kernel without lanes
 * shows any group.
 */
bool group_give_lanes(const struct scene *scene, const struct sprite *sprites,
                      struct segment *members, int count, struct lane_clash *clash);

/* Sets the lane of every segment: those in no group take turns by their drops. */
bool show_give_lanes(struct show *show, struct diag *diag);

#endif
