/* A simulator on a map with every kind of obstacle, for the tests of the engines. */
#ifndef SIMULATOR_RIG_H
#define SIMULATOR_RIG_H

#include "lib/base/rng.h"
#include "simulate/simulate.h"

extern const char *const ENGINES[2];
extern const char *const SHAPES[5]; /* a box, a plank, a circle, an L and pixel art */

struct rig {
    json_t *doc;
    struct scene scene;
    struct simulator *simulator;
    struct rng rng;
};

/* The JSON is written with ' for ". `keys` and `material` are empty or end with a comma. */
void rig_open(struct rig *rig, const char *engine, const char *keys, const char *shape,
              const char *material);
void rig_close(struct rig *rig);

struct drop random_drop(struct rig *rig, int speed, int spin);

/* Up to 100 points all over the body, about its centre. Returns how many. */
int sample_shape(const struct shape *shape, double (*points)[2]);

#endif
