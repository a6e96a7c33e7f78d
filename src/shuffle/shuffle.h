/*
 * Decides what starts when.
 *
 * A script is made of rounds, in each of which every segment plays once. It honours the matrix for
 * every pair of launches, max_on_screen, the cues and the loop point. Nothing here prints or exits.
 */
#ifndef SHUFFLE_SHUFFLE_H
#define SHUFFLE_SHUFFLE_H

#include "lib/show/show.h"

/* Needs the show's segments and separation. The script starts with `kept`, which may be NULL. */
bool shuffle_script(const struct show *show, const struct script *kept, struct script *script,
                    struct diag *diag);

/* Adds "script", keeping the first `keep` entries of the one that is there. */
bool shuffle_add_script(json_t *doc, int keep, struct diag *diag);

#endif
