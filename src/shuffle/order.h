/*
 * Chooses an order that keeps the screen full and does not echo the rounds before it.
 *
 * It is a beam search over a model of the timeline. It only advises: the timeline has the last
 * word on every frame.
 */
#ifndef SHUFFLE_ORDER_H
#define SHUFFLE_ORDER_H

#include "lib/base/rng.h"
#include "shuffle/timeline.h"

enum { HAND_SIZE = 64, PACE_ONE = 256 };

/* Segments to choose among. */
struct hand {
    int segments[HAND_SIZE];
    int count;
};

struct planner;

/* `pace` is the mean wait at a full screen, in 1 / PACE_ONE frames. */
struct planner *planner_new(const struct limits *limits, int pace, int expected_launches);
void planner_free(struct planner *planner);

/* The first frame for the launch at `index` that keeps launches from coming in bursts. */
int planner_due(const struct planner *planner, int index, int previous_start);

/* Notes the launches from `first` up to `end` as seen by the viewer. */
void planner_remember(struct planner *planner, const struct timeline *timeline, int first, int end);

/*
 * Reorders the hand so that its first `steps` are the best to launch from `index` on. If
 * `closing`, the start of the timeline follows them.
 */
void planner_order(struct planner *planner, const struct timeline *timeline, int index,
                   struct hand *hand, int steps, bool closing, struct rng *rng);

#endif
