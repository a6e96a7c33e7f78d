#include "romlink/coco3/plan/play_span.h"

#include "lib/base/numbers.h"
#include "lib/effects/effects.h"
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

static int last_change(const struct show *show)
{
    return int_max(last_exit(show), show->scene.has_effects ? show->script.length : 0);
}

static void measure_views(struct play_span *play_span)
{
    const struct camera *camera = &play_span->camera;
    struct view least = camera->views[0], most = least;
    for (const struct view *view = camera->views; view < camera->views + camera->count; view++) {
        least = (struct view){int_min(least.x, view->x), int_min(least.y, view->y)};
        most = (struct view){int_max(most.x, view->x), int_max(most.y, view->y)};
    }
    play_span->least = least;
    play_span->most = most;
    play_span->scrolls = least.x != most.x || least.y != most.y;
}

bool play_span_open(struct play_span *play_span, const struct show *show, struct diag *diag)
{
    *play_span = (struct play_span){0};
    if (!camera_open(&play_span->camera, show, diag))
        return false;
    measure_views(play_span);

    const struct script *script = &show->script;
    const int period = script->loop ? script->length : 1;
    play_span->loop_start =
        SETTLING_FRAMES + (script->loop ? int_max(0, last_exit(show) - period)
                                        : int_max(last_change(show), play_span->camera.count));
    play_span->frames = play_span->loop_start + period * (int)ceil_div(LEAST_LOOP, period);
    return true;
}

void play_span_close(struct play_span *play_span)
{
    camera_close(&play_span->camera);
}

int play_span_fold(const struct play_span *play_span, int frame)
{
    const int start = play_span->loop_start;
    return frame < start ? frame : start + (frame - start) % (play_span->frames - start);
}
