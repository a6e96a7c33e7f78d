/* Drops a body, or a group of them, through the pegs, with the engine that the scene names. */
#ifndef SIMULATE_SIMULATE_H
#define SIMULATE_SIMULATE_H

#include "lib/base/bounds.h"
#include "lib/scene/scene.h"
#include "lib/show/fall.h"

enum outcome {
    OUTCOME_LEFT, /* through the bottom of the field: the only usable one */
    OUTCOME_STARTS_INSIDE,
    OUTCOME_RESTS,
    OUTCOME_TOO_LONG,
    OUTCOME_SINKS,     /* visibly into a peg, a wall or another body */
    OUTCOME_ABANDONED, /* by the watcher */
    OUTCOME_COUNT,
};

/* What the engine saw beyond the path and the hits. */
struct fall_report {
    int deepest;                    /* in a peg or a wall, in hundredths of a pixel */
    int contact_frames;             /* on which something pushed the body */
    int longest_contact;            /* the most of those in a row: more than a few is a slide */
    double first_drift, last_drift; /* with REAL_SHADOW: pixels, at the first hit and the end */
};

struct simulator;

/* Borrows the scene. Returns NULL if this build lacks the engine or a body is of no use. */
struct simulator *simulator_new(const struct scene *scene, struct diag *diag);
void simulator_free(struct simulator *simulator);

/* From a body's centre to its furthest point, in hundredths of a pixel. */
int simulator_radius(const struct simulator *simulator, int body);

/* Is shown each fall every few frames, and after each hit. It returns false to abandon it. */
typedef bool fall_watcher(void *context, const struct fall *so_far);
void simulator_watch(struct simulator *simulator, fall_watcher *watcher, void *context);

/*
 * Follows one drop for at most `frame_limit` poses, itself at most MAX_FALL_FRAMES. The result
 * does not depend on the drops that ran before, nor a usable one on the limit. The drop counts to
 * a thousandth of each unit. Whatever the outcome, `fall` holds the path so far and the caller
 * frees it. `report` may be NULL.
 */
enum outcome simulator_run(struct simulator *simulator, const struct drop *drop, int frame_limit,
                           struct fall *fall, struct fall_report *report);

/* How a group's simulation ended. */
struct group_result {
    enum outcome outcome; /* OUTCOME_LEFT if every body did; otherwise the first failure */
    int drop;             /* the index of the one that failed */
    int other;            /* and of the one that it starts inside or sinks into, or NO_DROP */
    int deepest;          /* of one body in another, in hundredths of a pixel */
};

/*
 * The same for up to MAX_GROUP drops that may hit each other, each released after its `delay`. Each
 * gets a fall, which begins at its release, and ends at the first failure of any. A hit names the
 * other body by its index here. The order of the drops is part of what decides the result.
 */
struct group_result simulator_run_group(struct simulator *simulator, const struct drop *drops,
                                        int count, int frame_limit, struct fall *falls,
                                        struct fall_report *reports);

/*
 * Lets the caller release a group's drops as it sees the bodies fall. While any has OPEN_DELAY,
 * this is called before each frame with the latest pose of each moving body. It may change such a
 * drop but for its body, set its delay to `frame`, and return true. Running the result gives the
 * same.
 */
enum { OPEN_DELAY = MAX_DELAY + 1 };
typedef bool release_chooser(void *context, int frame, const struct pose *moving, int count);
void simulator_choose_releases(struct simulator *simulator, release_chooser *chooser,
                               void *context);

/*
 * As simulator_run_group, for a list that scene_group_of gave, which may be one drop in no group.
 * The falls, their hits and the result name the scene's drops.
 */
struct group_result simulator_run_listed(struct simulator *simulator, const struct scene *scene,
                                         const int *members, int count, struct fall *falls,
                                         struct fall_report *reports);

/* Adds "falls". A drop that does not leave the field is an error that names it. */
bool simulate_add_falls(json_t *doc, int jobs, struct diag *diag);

/* For a picture of them: such a drop is a warning, and its fall ends where it got stuck. */
bool simulate_add_stuck_falls_too(json_t *doc, int jobs, struct diag *diag);

#endif
