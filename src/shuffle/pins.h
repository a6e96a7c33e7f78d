/* The launches whose frames are given: kept entries, cues, and the one at the loop point. */
#ifndef SHUFFLE_PINS_H
#define SHUFFLE_PINS_H

#include "shuffle/schedule.h"

/*
 * Puts them on an empty schedule, or says which cannot hold and what would.
 *
 * A looping script's length is the sum of its waits, so its last entry starts on the very frame
 * on which the next pass begins. That launch, the closer, stands first, with its last entry on
 * frame 0. The first of the `closers` (all shots, in any order) that fits is taken, one without a
 * pin if possible. `closers` is NULL if the show ends, or if the last kept entry closes it.
 */
bool pins_place(struct schedule *schedule, const struct script *kept, const int *closers,
                struct diag *diag);

#endif
