/* Whether the kernel can show a script, and with how many slots. */
#ifndef ROMLINK_VCS_SLOTS_H
#define ROMLINK_VCS_SLOTS_H

#include "lib/show/show.h"

enum { SLOT_BYTES = 13 }; /* pfSlotSize, unless RAM is tight */

/* Returns the slots that the show needs, or 0 after an error that names entries and a frame. */
int slots_needed(const struct show *show, struct diag *diag);

#endif
