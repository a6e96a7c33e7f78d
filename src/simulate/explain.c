#include "simulate/explain.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"

static const char *hint_for(const struct group_result *result)
{
    const bool on_body = result->other != NO_DROP;
    switch (result->outcome) {
    case OUTCOME_STARTS_INSIDE:
        return on_body
                   ? "x and y are the body's centre: move it clear, or change its \"delay\""
                   : "x and y are the body's centre: move it clear, or start it above the field";
    case OUTCOME_RESTS:
        return "let search --mend move it, change its x, vx or spin, or open the pegs that hold it";
    case OUTCOME_SINKS:
        return "give it less speed or spin, or change its x";
    default:
        return "start it lower, raise \"gravity\", or lower the body's \"restitution\"";
    }
}

bool explain_failure(const struct scene *scene, const struct group_result *result,
                     const struct fall *fall, struct diag *diag)
{
    const struct place *at = AT_INDEX(AT_SCENE("drops"), result->drop);
    const struct pose last = fall->path[fall->length - 1];
    const double x = last.x / 100.0, y = last.y / 100.0;
    const double seconds = (fall->length - 1) * 1000.0 / scene->field.frames_per_1000_seconds;
    char *name = scene_drop_label(scene, result->drop);
    char *other = result->other == NO_DROP ? NULL : scene_drop_label(scene, result->other);
    const char *obstacle = other ? other : scene->walled ? "a peg or a wall" : "a peg";
    if (result->outcome == OUTCOME_STARTS_INSIDE)
        diag_error(diag, at, "%s starts inside %s, at (%g, %g)", name, obstacle, x, y);
    else if (result->outcome == OUTCOME_RESTS)
        diag_error(diag, at, "%s comes to rest at (%g, %g), and never leaves the field", name, x,
                   y);
    else if (result->outcome == OUTCOME_SINKS)
        diag_error(diag, at, "%s sinks into %s at (%g, %g) after %.1f s", name, obstacle, x, y,
                   seconds);
    else
        diag_error(diag, at, "%s is still at (%g, %g) after %.0f s; a fall may last %d frames",
                   name, x, y, seconds, MAX_FALL_FRAMES);
    free(name);
    free(other);
    return diag_hint(diag, "%s", hint_for(result));
}
