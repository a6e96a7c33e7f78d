/* Effects that a scene asks for, but that its show never gets to. */
#ifndef LIB_EFFECTS_UNSEEN_EFFECTS_H
#define LIB_EFFECTS_UNSEEN_EFFECTS_H

#include "lib/show/show.h"

/* Needs the script, since only that has the show's length. */
void warn_of_unseen_effects(const struct show *show, struct diag *diag);

#endif
