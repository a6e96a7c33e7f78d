/* Puts segments through the rest of the pipe, exactly as the later stages will. */
#ifndef SEARCH_REHEARSAL_H
#define SEARCH_REHEARSAL_H

#include "romlink/romlink.h"
#include "search/hunt.h"

struct rehearsal {
    int played;             /* segments that the script plays at least once */
    struct rom_usage usage; /* if it got as far as linking */
};

/*
 * `cast` lists the hunt's candidates in the order of the drops; all are packed, or the scene's own.
 * On failure `diag` holds what the stage would say. Warnings are left to the stages.
 */
bool rehearse(const struct hunt *hunt, const int *cast, int count, bool with_link,
              struct rehearsal *rehearsal, struct diag *diag);

#endif
