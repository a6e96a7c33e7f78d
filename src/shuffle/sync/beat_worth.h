/* What a launch adds to a show, in points. A usual fall's time on screen is worth 200. */
#ifndef SHUFFLE_SYNC_BEAT_WORTH_H
#define SHUFFLE_SYNC_BEAT_WORTH_H

#include "shuffle/sync/beat_rules.h"

enum { LAUNCH_WORTH = 200, RECENT_LAUNCHES = 64 };

/*
 * For its time on screen and its hits. `struck` has a bit for each beat that earlier launches
 * strike, from the beat map's number at this start; the launch's own are added.
 */
int launch_worth(const struct beat_rules *rules, struct timed_shot launch, uint64_t *struck);

/* Of a usual launch on a full screen, with its share of the beats. */
int usual_launch_worth(const struct beat_rules *rules);

/* The launches before one, the latest first. */
struct recent_shots {
    int shots[RECENT_LAUNCHES];
    int count;
};

/* Adds `sign` times the cost of launching each recent shot again to its element of `costs`. */
void add_repeat_costs(const struct beat_rules *rules, const struct recent_shots *recent, int sign,
                      int *costs);

/* For launching the same kind of body as the latest ones. */
int same_body_cost(const struct beat_rules *rules, const struct recent_shots *recent, int shot);

#endif
