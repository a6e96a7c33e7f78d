#include "romlink/coco3/pace/pace.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { MOST_TRIALS = 12 };

/* Finds the next picture after `shown`, and passes over those that cannot be ready in time. */
static int next_picture(const struct picture_costs *costs, struct pace *pace, int stale, int shown,
                        bool *changed)
{
    const struct play_span *play_span = &costs->program->play_span;
    for (int frame = shown + 1;; frame++) {
        bool *is_shown = &pace->shown[play_span_fold(play_span, frame)];
        const bool is_last = frame - shown == MOST_STEPS;
        if (!*is_shown && !is_last)
            continue;
        const int cycles = costs_picture(costs, stale, shown, frame);
        const bool in_time = cycles <= (frame - shown) * FIELD_CYCLES;
        const bool wanted = in_time || is_last || frame == 0; /* the first has all the time */
        if (*is_shown != wanted)
            *changed = true;
        *is_shown = wanted;
        if (!wanted)
            continue;
        if (!in_time && frame > 0 && pace->worst_frame < 0)
            pace->worst_frame = play_span_fold(play_span, frame);
        for (int part = shown + 1; part <= frame; part++) {
            int *load = &pace->loads[play_span_fold(play_span, part)];
            *load = int_max(*load, (int)ceil_div((int64_t)cycles * 1000, FIELD_CYCLES));
        }
        return frame;
    }
}

/* Plays into the second time round. Returns whether the pace held without a change. */
static bool try_pace(const struct picture_costs *costs, struct pace *pace)
{
    const struct play_span *play_span = &costs->program->play_span;
    const int end = 2 * play_span->frames - play_span->loop_start + 2 * MOST_STEPS;
    bool changed = false;
    memset(pace->loads, 0, (size_t)play_span->frames * sizeof *pace->loads);
    pace->worst_frame = -1;
    for (int stale = -1, shown = -1; shown < end;) {
        const int frame = next_picture(costs, pace, stale, shown, &changed);
        stale = shown;
        shown = frame;
    }
    return !changed;
}

struct pace pace_plan(const struct picture_costs *costs)
{
    const struct play_span *play_span = &costs->program->play_span;
    struct pace pace = {NEW_ARRAY(bool, play_span->frames), NEW_ARRAY(int, play_span->frames), -1};
    memset(pace.shown, true, (size_t)play_span->frames);
    for (int i = 0; i < MOST_TRIALS; i++)
        if (try_pace(costs, &pace))
            return pace;
    /* Every step is the longest, and the loop is no whole number of them. */
    if (pace.worst_frame < 0)
        pace.worst_frame = play_span->loop_start;
    return pace;
}

bool pace_drops_frames(const struct pace *pace, int frames)
{
    for (int frame = 0; frame < frames; frame++)
        if (!pace->shown[frame])
            return true;
    return false;
}

void pace_free(struct pace *pace)
{
    free(pace->shown);
    free(pace->loads);
    *pace = (struct pace){0};
}
