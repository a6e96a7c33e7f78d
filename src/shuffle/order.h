/*
 * Chooses an order that keeps the screen full and does not repeat the rounds before it.
 *
 * It is a beam search over a model of the schedule. It only advises: the schedule has the last
 * word on every frame.
 */
#ifndef SHUFFLE_ORDER_H
#define SHUFFLE_ORDER_H

#include "lib/base/rng.h"
#include "shuffle/schedule.h"

enum { MAX_CHOICES = 64, PACE_ONE = 256 };

/* Segments to choose among. */
struct choices {
    int shots[MAX_CHOICES];
    int count;
};

struct planner;

/* `pace` is the mean wait at a full screen, in 1 / PACE_ONE frames, from frame `origin` on. */
struct planner *planner_new(const struct schedule_limits *limits, int origin, int pace,
                            int expected_launches);
void planner_free(struct planner *planner);

/* The first frame for the launch at `index` that keeps launches from coming in bursts. */
int planner_due(const struct planner *planner, int index, int previous_start);

/* Notes the launches from `first` up to `end` as seen by the viewer. */
void planner_remember(struct planner *planner, const struct schedule *schedule, int first, int end);

/*
 * Reorders the choices so that the first `steps` are the best to launch from `index` on. If
 * `closing`, the start of the schedule follows them.
 */
void planner_order(struct planner *planner, const struct schedule *schedule, int index,
                   struct choices *choices, int steps, bool closing, struct rng *rng);

#endif
