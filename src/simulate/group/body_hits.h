/* Turns the collisions of a step into hits of both bodies' falls. */
#ifndef SIMULATE_GROUP_BODY_HITS_H
#define SIMULATE_GROUP_BODY_HITS_H

#include "simulate/simulator.h"

/*
 * Call it once both bodies have recorded the step. The hit goes on the frame before or after it,
 * whichever shows them closer.
 */
void body_hits_record(const struct simulator *simulator, const struct collision *collision);

#endif
