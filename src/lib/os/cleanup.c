#include "lib/os/cleanup.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/os/signals.h"

struct cleanup {
    void (*undo)(void *thing);
    void *thing;
    struct cleanup *older;
};

static struct cleanup *newest;

void cleanup_add(void (*undo)(void *thing), void *thing)
{
    signals_hold();
    newest = memory_copy(&(struct cleanup){undo, thing, newest}, 1, sizeof *newest);
    signals_release();
}

void cleanup_forget(const void *thing)
{
    struct cleanup **link = &newest;
    while (*link && (*link)->thing != thing)
        link = &(*link)->older;
    struct cleanup *found = *link;
    if (!found)
        return;
    signals_hold();
    *link = found->older;
    signals_release();
    free(found);
}

void cleanup_forget_all(void)
{
    while (newest)
        cleanup_forget(newest->thing);
}

void cleanup_now(void)
{
    for (const struct cleanup *each = newest; each; each = each->older)
        each->undo(each->thing);
}
