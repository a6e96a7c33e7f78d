/* How long a body can fly before it might touch a block. Most frames need no other test. */
#ifndef SIMULATE_CLEARANCE_H
#define SIMULATE_CLEARANCE_H

#include "simulate/world.h"

struct clearance {
    int free_frames; /* throughout which every gap stays wider than the skin */
    real depth;      /* of the body in a block, now; 0 if it is clear */
};

struct clearance clearance_ahead(const struct world *world, struct moving_body *body, real skin);

#endif
