/* Drops a body through the pegs, with the engine that the scene names. */
#ifndef SIMULATE_SIMULATE_H
#define SIMULATE_SIMULATE_H

#include "lib/doc/fall.h"
#include "lib/scene/scene.h"

enum outcome {
    OUTCOME_LEFT, /* through the bottom of the field: the only usable one */
    OUTCOME_STARTS_INSIDE,
    OUTCOME_RESTS,
    OUTCOME_TOO_LONG,
    OUTCOME_SINKS,     /* visibly into a peg or a wall */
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

/* Adds "falls". A drop that does not leave the field is an error that names it. */
bool simulate_add_falls(json_t *doc, int jobs, struct diag *diag);

#endif
