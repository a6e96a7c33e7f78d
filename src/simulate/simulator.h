/* The inside of a simulator, which the loops for one body and for a group share. */
#ifndef SIMULATE_SIMULATOR_H
#define SIMULATE_SIMULATOR_H

#include "simulate/engine.h"
#include "simulate/trajectory.h"

struct simulator {
    const struct scene *scene;
    const struct engine_calls *engine;
    real skin; /* the engine's */
    struct world world;
    struct solid solids[MAX_BODIES];
    fall_watcher *watcher;
    void *watcher_context;
    release_chooser *chooser;
    void *chooser_context;
    struct trajectory *trajectories[MAX_GROUP]; /* made when they are first needed */
};

/* The trajectory for a group's drop at that index. */
struct trajectory *simulator_trajectory(struct simulator *simulator, int index);

/* Shows the fall to the watcher, and then does trajectory_look_ahead. */
enum outcome simulator_look_ahead(const struct simulator *simulator, struct trajectory *trajectory);

#endif
