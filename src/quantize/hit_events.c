#include "quantize/hit_events.h"

static bool is_small(int velocity)
{
    return velocity >= HIT_EVENT_LEAST_VELOCITY && velocity <= HIT_EVENT_MOST_VELOCITY;
}

bool is_hit_event(struct hit_event_kinds kinds, unsigned axes, const int *velocities)
{
    return kinds.axes && (axes == kinds.axes || has_hit_event_header(kinds, axes)) &&
           is_small(velocities[AXIS_Y]) && is_small(velocities[hit_event_other_axis(axes)]);
}
