/*
 * Chooses which shot starts on which frame, so that the strong hits land on the beats.
 *
 * shuffle asks it about the show's shots, and search about thousands of candidates. It only
 * advises: the schedule has the last word on every launch.
 */
#ifndef SHUFFLE_SYNC_BEAT_PLAN_H
#define SHUFFLE_SYNC_BEAT_PLAN_H

#include "shuffle/sync/beat_task.h"

/* The pins and the launches that it adds. If it can, a looping plan has a shot whose last launch is
 * on frame 0. */
struct timed_shots beat_plan(const struct beat_task *task);

#endif
