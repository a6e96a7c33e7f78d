/*
 * A script as it is played. Each pass of a loop launches every entry again, so a launch has a
 * number of its own. Launches and frames count from 0 at power-on.
 */
#ifndef LIB_SHOW_LAUNCHES_H
#define LIB_SHOW_LAUNCHES_H

#include "lib/show/show.h"

/* How many launches have started by `frame`, that frame included. */
int launches_until(const struct script *script, int frame);

static inline int launch_entry(const struct script *script, int launch)
{
    return launch % script->count;
}

static inline int launch_start(const struct script *script, int launch)
{
    return script->entries[launch_entry(script, launch)].start +
           launch / script->count * script->length;
}

static inline const struct segment *launch_segment(const struct show *show, int launch)
{
    return &show->segments[show->script.entries[launch_entry(&show->script, launch)].segment];
}

/* The first frame without it. */
static inline int launch_end(const struct show *show, int launch)
{
    return launch_start(&show->script, launch) + launch_segment(show, launch)->length;
}

/* A body in flight: script entry `entry`, showing frame `age` of its segment. */
struct flight {
    int entry, age;
};

/* Lists the bodies in flight, oldest first. Stores at most `capacity`, and counts them all. */
int script_flights(const struct show *show, int frame, struct flight *flights, int capacity);

#endif
