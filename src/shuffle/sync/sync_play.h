/* Fills the time between the pins with launches that keep time. */
#ifndef SHUFFLE_SYNC_SYNC_PLAY_H
#define SHUFFLE_SYNC_SYNC_PLAY_H

#include "shuffle/schedule.h"

/* The schedule has an exact length, and holds what pins_place put there, `kept` entries first. */
void sync_play(struct schedule *schedule, int kept);

#endif
