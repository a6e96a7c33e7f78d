/*
 * Fills the lulls of a show whose camera moves. Rounds spread their launches over the whole field,
 * so the part of it that is in view would be full at some times and nearly empty at others.
 */
#ifndef SHUFFLE_LULLS_H
#define SHUFFLE_LULLS_H

#include "lib/base/rng.h"
#include "shuffle/schedule.h"

bool camera_makes_lulls(const struct camera *camera);

/* Adds launches, from index `first` on, to a schedule whose show has `length` frames. */
void lulls_fill(struct schedule *schedule, int first, int length, struct rng *rng);

#endif
