/* The question that beat_plan answers. */
#ifndef SHUFFLE_SYNC_BEAT_TASK_H
#define SHUFFLE_SYNC_BEAT_TASK_H

#include "shuffle/sync/rhythm.h"

enum { PERCENT_OF_FULL_PACE = 70 }; /* at which shots can follow each other in any order */

struct timed_shot {
    int shot, start;
};

/* In order of time. Start from {0}, and free `items`. */
struct timed_shots {
    struct timed_shot *items;
    int count;
};

struct beat_task {
    const struct scene *scene;
    const struct beat_map *map;
    const struct rhythm *rhythms; /* one for each shot */
    int count;
    int required;      /* the first this many shots must each be played */
    const int *prices; /* of each shot's first launch, or NULL; a usual launch is worth 200 */
    int (*delay)(const void *context, int leader, int follower);
    const void *context;
    int slots; /* bodies in flight at once */
    struct timed_shots pins;
    int first_free; /* before this frame only the pins and the loop's last entry start */
};

/* Keeps the list in order of time. It goes after any that start on its frame. */
void timed_shots_add(struct timed_shots *list, struct timed_shot item);

#endif
