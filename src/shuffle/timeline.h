/*
 * Launches in order of time. It accepts only those that keep the matrix and max_on_screen true,
 * so whatever the scheduler tries, the result is safe.
 */
#ifndef SHUFFLE_TIMELINE_H
#define SHUFFLE_TIMELINE_H

#include "lib/coco3/camera.h"
#include "lib/doc/show.h"

/* What every timeline of one show obeys. */
struct limits {
    const struct show *show;
    const struct camera *camera;
    int reach; /* launches this far apart cannot affect each other */
};

struct launch {
    struct entry entry;
    bool pinned; /* by a cue, by --keep or by the loop point */
};

struct timeline {
    const struct limits *limits;
    int period;   /* after which it all repeats; 0 if it does not */
    int deadline; /* by which every body must have left; 0 for none */
    struct launch *launches;
    int count, capacity;
    uint16_t *crowd; /* bodies on screen at each frame */
    int crowd_size;
};

/* Start from {limits, period, deadline}. */
void timeline_free(struct timeline *timeline);

/* Puts a launch before launches[index], if it is safe there. */
bool timeline_insert(struct timeline *timeline, int index, struct launch launch);

/* The same at the earliest safe frame, from the launch's own start on. */
bool timeline_insert_soonest(struct timeline *timeline, int index, struct launch launch);

/* Wherever its start belongs, from index `first` on. Returns the index, or -1. */
int timeline_insert_sorted(struct timeline *timeline, int first, struct launch launch);

void timeline_remove(struct timeline *timeline, int index);

/* The first frame that the matrix allows for `segment` after the launches before `index`. */
int timeline_earliest(const struct timeline *timeline, int index, int segment);

/* The least period, `least` or more, with which a timeline that has none could repeat. */
int timeline_least_period(const struct timeline *timeline, int least);

static inline int timeline_end_of(const struct timeline *timeline, int index)
{
    const struct entry *entry = &timeline->launches[index].entry;
    return entry->start + timeline->limits->show->segments[entry->segment].length;
}

#endif
