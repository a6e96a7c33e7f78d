/* Checks that a script launches each group whole, with its delays. */
#ifndef LIB_SHOW_WHOLE_GROUPS_H
#define LIB_SHOW_WHOLE_GROUPS_H

#include "lib/show/show.h"

/* Whether each drop of a group that has any segment has exactly one. */
bool groups_have_their_segments(const struct show *show, struct diag *diag);

/* That too. An `unfinished` script may lack the launches that would come after its last. */
bool groups_are_launched_whole(const struct show *show, const struct script *script,
                               bool unfinished, struct diag *diag);

#endif
