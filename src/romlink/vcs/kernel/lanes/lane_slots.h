/* Whether the two-lane kernel can show a script, and what that takes. */
#ifndef ROMLINK_VCS_LANE_SLOTS_H
#define ROMLINK_VCS_LANE_SLOTS_H

#include "lib/show/show.h"

/* Returns the slots that the show needs, or 0 after an error that names entries and a frame. */
int lane_slots_needed(const struct show *show, struct diag *diag);

/* The most bodies of one lane that are ever in flight and out of view at once. */
int lane_most_hidden(const struct show *show);

#endif
