/* What an export needs in order to launch any shot on any frame that its host chooses. */
#ifndef ROMLINK_VCS_SHOT_PLAN_H
#define ROMLINK_VCS_SHOT_PLAN_H

#include "lib/show/shots.h"
#include "lib/show/show.h"

enum { MOST_SHOTS = 255 }; /* pfDone holds 1 + a shot */

struct shot_plan {
    const struct show *source;
    /*
     * The show, with a script that launches each shot once, alone and in order. That is the form
     * in which the kernels check falls and choose their colours and lanes. It borrows all else.
     */
    struct show show;
    struct shots shots;
    int *delays; /* for each shot: from its launch until any shot may follow */
    int flights; /* the most shots in the air, with one that is held */
};

/* Needs segments, and heeds a separation. Free the plan after a failure too. */
bool shot_plan_make(const struct show *show, struct shot_plan *plan, struct diag *diag);
void shot_plan_free(struct shot_plan *plan);

/* The script entry of a shot's first member. The others follow it. */
static inline int shot_first_entry(const struct shot_plan *plan, int shot)
{
    return (int)(plan->shots.items[shot].members - plan->shots.members);
}

#endif
