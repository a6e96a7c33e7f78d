/*
 * Runs numbered tasks on several cores, and hands back the results in order.
 *
 * Workers are forked processes, since Box2D is not safe in threads. A task sees the memory as it
 * was at the call, and its result must depend on its number alone.
 */
#ifndef LIB_OS_POOL_H
#define LIB_OS_POOL_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"

struct pool_work {
    int count;
    int jobs; /* 0: one for each core; 1: in this process */
    void *context;
    /* In a worker. Appends its result, which may be empty. */
    void (*run)(void *context, int index, struct buffer *result);
    /* In the caller, for 0, 1, 2... `result` is aligned for any type. False ends the work early. */
    bool (*collect)(void *context, int index, const void *result, size_t size);
};

/* Fails only if a worker cannot start or dies. No worker is left when it returns. */
bool pool_run(const struct pool_work *work, struct diag *diag);

#endif
