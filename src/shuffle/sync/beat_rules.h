/* Where each shot of a task may start, whatever else is launched besides the pins. */
#ifndef SHUFFLE_SYNC_BEAT_RULES_H
#define SHUFFLE_SYNC_BEAT_RULES_H

#include "shuffle/sync/beat_task.h"

/* The frames of one window on which a shot may start. */
struct shot_starts {
    int shot;
    uint64_t starts;
};

struct start_list {
    struct shot_starts *items; /* NULL until it is asked for */
    int count;
};

struct beat_rules {
    const struct beat_task *task;
    int reach; /* launches this far apart cannot affect each other */
    int mean_length, mean_body_frames;
    bool keeps_time;  /* most shots have a start with no miss */
    int *most_misses; /* for each shot */
    int **delays;     /* a row for each leader, filled as it is asked for */

    struct timed_shots pins;
    uint16_t *pinned_bodies; /* in flight on each frame of the beat map */
    bool *pinned_beats;      /* struck by a pin, for each of the map's beat numbers */
    int first_wanted_beat;   /* striking an earlier one is worth nothing */
    struct start_list *windows;
};

struct beat_rules beat_rules_of(const struct beat_task *task);
void beat_rules_free(struct beat_rules *rules);

void beat_rules_pin(struct beat_rules *rules, struct timed_shot pin);

int beat_rules_delay(struct beat_rules *rules, int leader, int follower);

/* The starts from frame `first` that lie in the show and keep the delays to and from the pins. */
uint64_t beat_rules_safe_starts(struct beat_rules *rules, int shot, int first);

/* Those that also keep time, in the window that starts on frame `number` * WINDOW_FRAMES. */
const struct start_list *beat_rules_window(struct beat_rules *rules, int number);

/* Whether the screen has room for it beside the pins and `others`, which counts from its start. */
bool beat_rules_have_room(const struct beat_rules *rules, struct timed_shot launch,
                          const uint16_t *others, int other_frames);

#endif
