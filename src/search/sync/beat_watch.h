/* Simulates the drops of a climb, and stops at the first hit that no launch frame puts in time. */
#ifndef SEARCH_SYNC_BEAT_WATCH_H
#define SEARCH_SYNC_BEAT_WATCH_H

#include "search/groups/group_trial.h"
#include "search/sync/climb.h"

/* How far a run got. Frames count from the first release. */
struct watched_run {
    bool keeps_time;          /* to the end */
    int hits_kept, last_kept; /* strong hits that were in time, and the frame of the last */
    int end;                  /* the frame on which it stopped */
    int depth;                /* of all the bodies by then, in hundredths of a pixel */
    int work;
};

struct watched_run beat_watch_run(struct drop_tester *tester, const struct climb_goal *goal,
                                  const struct group_start *start);

#endif
