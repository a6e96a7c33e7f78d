/* Fills the time between the pins with rounds, in each of which every shot plays once. */
#ifndef SHUFFLE_ROUNDS_H
#define SHUFFLE_ROUNDS_H

#include "shuffle/order.h"

struct round_rules {
    const struct script *kept; /* the first pins after the closer: nothing comes between them */
    int pace;                  /* as for planner_new */
    int enough; /* with no exact length, the round that passes this frame is the last */
};

/* The schedule holds what pins_place put there. Stops early past the limits on any script. */
void rounds_play(struct schedule *schedule, const struct round_rules *rules, struct rng *rng);

/* Whether the script ends where a round does. */
bool rounds_are_whole(const struct script *script, const struct shots *shots);

/* The numbers from 0 to count - 1 in random order. Release with free(). */
int *random_order(int count, struct rng *rng);

#endif
