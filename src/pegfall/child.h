/* A child of `pegfall watch`, in a process group of its own so that its children end with it. */
#ifndef PEGFALL_CHILD_H
#define PEGFALL_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

/* Start from {0}. */
struct child {
    pid_t id; /* 0: none */
};

/*
 * As fork: 0 in the child, and -1 after a failure. The child has no signal blocked and no standard
 * input, and is told to end if the parent dies.
 */
pid_t child_fork(struct child *child);

/* Whether it has ended; if so, *signal_number is the signal that ended it, or 0. */
bool child_has_ended(const struct child *child, int *signal_number);

/* Asks the group to end, insists if it does not, and waits. Does nothing if there is no child. */
void child_stop(struct child *child);

#endif
