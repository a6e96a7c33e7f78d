#include "romlink/coco3/timeline.h"

#include "lib/base/numbers.h"
#include "romlink/coco3/machine.h"

enum {
    SETTLING_FRAMES = 2 * MOST_STEPS + 1, /* until both buffers have forgotten a body */
    LEAST_LOOP = 2 * MOST_STEPS,
};

static int last_exit(const struct show *show)
{
    int frame = 0;
    for (int i = 0; i < show->script.count; i++) {
        const struct entry *entry = &show->script.entries[i];
        frame = int_max(frame, entry->start + show->segments[entry->segment].length);
    }
    return frame;
}

static void measure_views(struct timeline *timeline)
{
    const struct camera *camera = &timeline->camera;
    struct view least = camera->views[0], most = least;
    for (const struct view *view = camera->views; view < camera->views + camera->count; view++) {
        least = (struct view){int_min(least.x, view->x), int_min(least.y, view->y)};
        most = (struct view){int_max(most.x, view->x), int_max(most.y, view->y)};
    }
    timeline->least = least;
    timeline->most = most;
    timeline->scrolls = least.x != most.x || least.y != most.y;
}

bool timeline_open(struct timeline *timeline, const struct show *show, struct diag *diag)
{
    *timeline = (struct timeline){0};
    if (!camera_open(&timeline->camera, show, diag))
        return false;
    measure_views(timeline);

    const struct script *script = &show->script;
    const int period = script->loop ? script->length : 1;
    timeline->loop_start =
        SETTLING_FRAMES + (script->loop ? int_max(0, last_exit(show) - period)
                                        : int_max(last_exit(show), timeline->camera.count));
    timeline->frames = timeline->loop_start + period * (int)ceil_div(LEAST_LOOP, period);
    return true;
}

void timeline_close(struct timeline *timeline)
{
    camera_close(&timeline->camera);
}

int timeline_fold(const struct timeline *timeline, int frame)
{
    const int start = timeline->loop_start;
    return frame < start ? frame : start + (frame - start) % (timeline->frames - start);
}
