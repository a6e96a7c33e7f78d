/* Sorts bodies into islands: sets that cannot meet any other body during the next frame. */
#ifndef SIMULATE_GROUP_ISLANDS_H
#define SIMULATE_GROUP_ISLANDS_H

#include "simulate/trajectory.h"

/*
 * Numbers each body's island, and reorders the list so that an island's bodies are side by side.
 * Where the field wraps, it shifts them so that they lie beside each other in x too.
 */
void islands_find(const struct world *world, struct trajectory **list, int count, real skin);

#endif
