/* What the two engines have in common. They are asked only about frames that may hold a contact. */
#ifndef SIMULATE_ENGINE_H
#define SIMULATE_ENGINE_H

#include "simulate/world.h"

struct engine_calls {
    int skin; /* the widest gap that it takes for a contact, in hundredths of a pixel */
    /* Forgets every body. `several` tells whether more than one is to come. */
    void (*reset)(struct world *world, bool several);
    void (*add)(struct world *world, struct moving_body *body);
    /*
     * Moves these bodies on by a frame, as if no others were there. Those of an island are side by
     * side in the list. Each one's `before` must equal its `motion`. It sets their `pushed` and
     * `approach`, and adds to the world's collisions.
     */
    void (*step)(struct world *world, struct moving_body *const *bodies, int count);
    void (*close)(struct world *world);
};

extern const struct engine_calls fixed_engine;
extern const struct engine_calls box2d_engine; /* its step is NULL in a build without Box2D */

#endif
