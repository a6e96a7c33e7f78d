/*
 * How much a group adds to a show: bodies on screen and hits between them, for the time that it
 * holds up other launches and the bytes that it takes. With "sync", keeping time comes first.
 */
#ifndef SEARCH_GROUPS_GROUP_SCORE_H
#define SEARCH_GROUPS_GROUP_SCORE_H

#include "search/groups/group_trial.h"
#include "shuffle/sync/beat_map.h"

enum { MOST_NEIGHBOURS = 8 };

/* A group whose members are in a scorer's tracks. */
struct tracked_group {
    int first_track, count;
    int offsets[MAX_GROUP]; /* from its first launch */
};

struct group_scorer {
    const struct show *show;
    bool saves_bytes;
    struct tracks *tracks;
    /* Groups that stand for those which will be launched before and after. */
    struct tracked_group neighbours[MOST_NEIGHBOURS];
    int own_delays[MOST_NEIGHBOURS]; /* of each after itself */
    int neighbour_count;
    struct beat_map beats; /* its size is 0 without "sync" */
};

/* For a show of about `drops` drops. It starts with no neighbours. */
struct group_scorer *group_scorer_new(const struct show *show, int drops, bool saves_bytes);
void group_scorer_free(struct group_scorer *scorer);

/* Does nothing if there are enough. */
void group_scorer_add_neighbour(struct group_scorer *scorer, const struct group_trial *trial);

/*
 * Higher is better. `bytes` stands for the trial's own. With "sync" the group is to be launched
 * about `percent` of the way through the show.
 */
int group_score(const struct group_scorer *scorer, const struct group_trial *trial, int bytes,
                int percent);

#endif
