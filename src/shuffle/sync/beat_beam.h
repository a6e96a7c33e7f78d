/*
 * A beam search through time for the launches between the pins.
 *
 * Each frame keeps the best few chains of launches that end with one on that frame. Chains are thus
 * compared only with others that have used the same time.
 */
#ifndef SHUFFLE_SYNC_BEAT_BEAM_H
#define SHUFFLE_SYNC_BEAT_BEAM_H

#include "shuffle/sync/beat_rules.h"

/* The best chain that starts before frame `end`. If `from_zero`, its first start is frame 0. */
struct timed_shots beat_beam_search(struct beat_rules *rules, int end, bool from_zero);

#endif
