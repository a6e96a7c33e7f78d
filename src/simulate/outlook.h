/* How long a body can fly before it might touch anything. Most frames need no other test. */
#ifndef SIMULATE_OUTLOOK_H
#define SIMULATE_OUTLOOK_H

#include "simulate/engine.h"

struct outlook {
    int free_frames; /* throughout which every gap stays wider than the skin */
    real depth;      /* of the body in a block, now; 0 if it is clear */
};

struct outlook outlook_from(struct world *world, struct solid *solid, const struct motion *motion,
                            real skin);

#endif
