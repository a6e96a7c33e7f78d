#include "romlink/coco3/plan/playback.h"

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

static void measure_views(struct playback *playback)
{
    const struct camera *camera = &playback->camera;
    struct view least = camera->views[0], most = least;
    for (const struct view *view = camera->views; view < camera->views + camera->count; view++) {
        least = (struct view){int_min(least.x, view->x), int_min(least.y, view->y)};
        most = (struct view){int_max(most.x, view->x), int_max(most.y, view->y)};
    }
    playback->least = least;
    playback->most = most;
    playback->scrolls = least.x != most.x || least.y != most.y;
}

bool playback_open(struct playback *playback, const struct show *show, struct diag *diag)
{
    *playback = (struct playback){0};
    if (!camera_open(&playback->camera, show, diag))
        return false;
    measure_views(playback);

    const struct script *script = &show->script;
    const int period = script->loop ? script->length : 1;
    playback->loop_start =
        SETTLING_FRAMES + (script->loop ? int_max(0, last_exit(show) - period)
                                        : int_max(last_exit(show), playback->camera.count));
    playback->frames = playback->loop_start + period * (int)ceil_div(LEAST_LOOP, period);
    return true;
}

void playback_close(struct playback *playback)
{
    camera_close(&playback->camera);
}

int playback_fold(const struct playback *playback, int frame)
{
    const int start = playback->loop_start;
    return frame < start ? frame : start + (frame - start) % (playback->frames - start);
}
