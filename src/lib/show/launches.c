#include "lib/show/launches.h"

#include <stdint.h>

#include "lib/base/bounds.h"

static int entries_until(const struct script *script, int frame)
{
    int low = 0, high = script->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (script->entries[middle].start <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A crowded loop of a few frames makes more launches than an int can count. */
static int64_t count_launches(const struct script *script, int frame)
{
    const int passes = script->loop && frame > 0 ? frame / script->length : 0;
    return (int64_t)passes * script->count + entries_until(script, frame - passes * script->length);
}

int launches_until(const struct script *script, int frame)
{
    return (int)count_launches(script, frame);
}

int script_flights(const struct show *show, int frame, struct flight *flights, int capacity)
{
    const struct script *script = &show->script;
    const int64_t end = count_launches(script, frame);
    int count = 0;
    for (int64_t launch = count_launches(script, frame - MAX_FALL_FRAMES); launch < end; launch++) {
        const int entry = (int)(launch % script->count), pass = (int)(launch / script->count);
        const int age = frame - pass * script->length - launch_start(script, entry);
        if (age < launch_segment(show, entry)->length && count++ < capacity)
            flights[count - 1] = (struct flight){entry, age};
    }
    return count;
}
