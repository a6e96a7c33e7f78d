/* Tells the user where a script with "sync" falls short. */
#ifndef SHUFFLE_SYNC_SYNC_WARNINGS_H
#define SHUFFLE_SYNC_SYNC_WARNINGS_H

#include "lib/show/show.h"

/* `script` is the one that was made for the show. */
void sync_warn(const struct show *show, const struct script *script, struct diag *diag);

#endif
