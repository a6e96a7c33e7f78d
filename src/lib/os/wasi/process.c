/* A WASI program is alone: it has no children, and gets no signals. */
#include "lib/os/process.h"

#include <errno.h>

#include "lib/os/signals.h"

int process_core_count(void)
{
    return 1;
}

bool process_fork(struct process *process, enum process_role role,
                  int (*run)(void *context, int pipe), void *context)
{
    (void)process, (void)role, (void)run, (void)context;
    errno = ENOSYS;
    return false;
}

bool process_read(const struct process *process, void *bytes, size_t size)
{
    (void)process, (void)bytes, (void)size;
    return false;
}

void process_stop(struct process *process)
{
    (void)process;
}

void signals_hold(void)
{
}

void signals_release(void)
{
}
