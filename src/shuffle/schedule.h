/*
 * Launches of shots in order of time. It accepts only those that keep the matrix and max_on_screen
 * true, so whatever the scheduler tries, the result is safe.
 */
#ifndef SHUFFLE_SCHEDULE_H
#define SHUFFLE_SCHEDULE_H

#include "lib/coco3/camera.h"
#include "lib/show/shots.h"
#include "lib/show/show.h"

/* What every schedule of one show obeys. */
struct schedule_limits {
    const struct show *show;
    const struct camera *camera;
    struct shots shots;
    struct separation separation; /* between the shots */
    int reach;                    /* launches this far apart cannot affect each other */
};

/* Borrows the show and the camera. */
struct schedule_limits limits_open(const struct show *show, const struct camera *camera);
void limits_close(struct schedule_limits *limits);

static inline const struct shot *limits_shot(const struct schedule_limits *limits, int shot)
{
    return &limits->shots.items[shot];
}

/* Whether a segment at that age counts towards max_on_screen on that frame of the show. */
static inline bool schedule_sees(const struct schedule_limits *limits, int frame,
                                 const struct segment *segment, int age)
{
    return limits->camera->is_whole ||
           camera_sees(limits->camera, frame, &limits->show->sprites[segment->body],
                       &segment->frames[age]);
}

/* `start` is the frame of the shot's first launch. Only a loop's closer may start before 0. */
struct shot_entry {
    int start, shot;
};

struct schedule_item {
    struct shot_entry entry;
    bool pinned; /* by a cue, by --keep or by the loop point */
};

struct schedule {
    const struct schedule_limits *limits;
    int period;   /* after which it all repeats; 0 if it does not */
    int deadline; /* by which every body must have left; 0 for none */
    struct schedule_item *launches;
    int count, capacity;
    uint16_t *on_screen; /* bodies on screen at each frame */
    int on_screen_size;
};

/* Start from {limits, period, deadline}. */
void schedule_free(struct schedule *schedule);

/* Whether the matrix allows a launch before launches[index]. */
bool schedule_allows(const struct schedule *schedule, int index, struct shot_entry entry);

/* Puts a launch before launches[index], if it is safe there. */
bool schedule_insert(struct schedule *schedule, int index, struct schedule_item launch);

/* The same at the earliest safe frame, from the launch's own start on. */
bool schedule_insert_soonest(struct schedule *schedule, int index, struct schedule_item launch);

/* Wherever its start belongs, from index `first` on. Returns the index, or -1. */
int schedule_insert_sorted(struct schedule *schedule, int first, struct schedule_item launch);

void schedule_remove(struct schedule *schedule, int index);

/* The first frame that the matrix allows for `shot` after the launches before `index`. */
int schedule_earliest(const struct schedule *schedule, int index, int shot);

/* The least period, `least` or more, with which a schedule that has none could repeat. */
int schedule_least_period(const struct schedule *schedule, int least);

static inline int schedule_end_of(const struct schedule *schedule, int index)
{
    const struct shot_entry *entry = &schedule->launches[index].entry;
    return entry->start + limits_shot(schedule->limits, entry->shot)->length;
}

#endif
