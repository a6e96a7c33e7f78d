/* One body's fall while it is being simulated: its state, and the path and hits so far. */
#ifndef SIMULATE_TRAJECTORY_H
#define SIMULATE_TRAJECTORY_H

#include "lib/base/bounds.h"
#include "simulate/simulate.h"
#include "simulate/world.h"

/* What the functions here return while the fall goes on. */
#define UNDECIDED OUTCOME_COUNT

/* Start from {0}. It can be used for one fall after another. */
struct trajectory {
    const struct world *world;
    struct moving_body body;
    int frame_limit;
    real exit_y;
    int x_shift;           /* whole field widths that the body's x lacks, and its path has */
    struct kinematics arc; /* where this free flight began, so that rounding does not add up */
    int arc_frames;
    int free_frames; /* for which it cannot touch a block, unless another body pushes it */
    int contact_run; /* frames in a row on which it was pushed */
    struct pose still_pose;
    int still_frames;
    struct fall fall; /* its lists are those below */
    struct fall_report report;
    struct pose path[MAX_FALL_FRAMES];
    struct hit hits[MAX_FALL_FRAMES];
};

void trajectory_free(struct trajectory *trajectory);

/* Records the first pose. The body has the index 0 and the mass 1. */
enum outcome trajectory_start(struct trajectory *trajectory, const struct world *world,
                              const struct solid *solid, const struct drop *drop, int frame_limit);

/* Sets `free_frames`, and checks that the body is not inside a block. */
enum outcome trajectory_look_ahead(struct trajectory *trajectory, real skin);

/* Along its parabola. */
enum outcome trajectory_fly(struct trajectory *trajectory, int frames);

/* Records the frame that an engine has just stepped the body through. */
enum outcome trajectory_take_step(struct trajectory *trajectory);

/* Whether it has been held in one place for a second or so. */
bool trajectory_is_resting(const struct trajectory *trajectory);

/* Moves the body sideways by whole field widths. Its path does not show that. */
void trajectory_shift(struct trajectory *trajectory, int pixels);

/* Copies the results. `report` may be NULL. */
void trajectory_finish(struct trajectory *trajectory, struct fall *fall,
                       struct fall_report *report);

#endif
