/* What the two engines have in common. They are asked only about frames that may hold a contact. */
#ifndef SIMULATE_ENGINE_H
#define SIMULATE_ENGINE_H

#include "simulate/motion.h"
#include "simulate/solid.h"
#include "simulate/terrain.h"

struct world {
    struct terrain terrain;
    real gravity;
    real least_impact;  /* a slower approach is resting or sliding: no bounce, and no hit */
    real least_energy;  /* the fixed engine's: of this fall so far */
    void *engine_state; /* Box2D's */
};

/* What happened during one frame. */
struct touch {
    bool pushed;
    real approach; /* the fastest */
};

struct engine_calls {
    int skin; /* the widest gap that it takes for a contact, in hundredths of a pixel */
    void (*begin)(struct world *world, const struct solid *solid, const struct motion *drop);
    struct touch (*step)(struct world *world, struct solid *solid, struct motion *motion);
    void (*close)(struct world *world); /* may be NULL */
};

extern const struct engine_calls fixed_engine;
extern const struct engine_calls box2d_engine; /* its step is NULL in a build without Box2D */

#endif
