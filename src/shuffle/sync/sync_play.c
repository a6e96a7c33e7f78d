#include "shuffle/sync/sync_play.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "shuffle/sync/beat_plan.h"
#include "shuffle/sync/sync_extent.h"

static int matrix_delay(const void *separation, int leader, int follower)
{
    return separation_delay(separation, leader, follower);
}

static struct rhythm *rhythms_of(const struct schedule_limits *limits)
{
    const struct show *show = limits->show;
    struct rhythm *rhythms = NEW_ARRAY(struct rhythm, limits->shots.count);
    for (int i = 0; i < limits->shots.count; i++) {
        const struct shot *shot = limits_shot(limits, i);
        for (const struct shot_member *at = shot->members; at < shot->members + shot->count; at++)
            rhythm_add(&rhythms[i], &show->scene, &show->segments[at->segment], at->offset);
    }
    return rhythms;
}

static struct schedule_item item_of(struct timed_shot launch)
{
    return (struct schedule_item){{launch.start, launch.shot}, false};
}

/* pins_place closed the loop with any shot that fits. It stays only if the plan's own does not. */
static void replace_closer(struct schedule *schedule, struct timed_shot closer)
{
    const struct schedule_item old = schedule->launches[0];
    schedule_remove(schedule, 0);
    if (!schedule_insert(schedule, 0, item_of(closer)))
        schedule_insert(schedule, 0, old);
}

static bool is_pin(const struct timed_shots *pins, struct timed_shot launch)
{
    for (int i = 0; i < pins->count; i++)
        if (pins->items[i].start == launch.start && pins->items[i].shot == launch.shot)
            return true;
    return false;
}

static bool is_closer(const struct schedule *schedule, const struct beat_task *task,
                      struct timed_shot launch)
{
    return schedule->period &&
           (launch.start + task->rhythms[launch.shot].span) % schedule->period == 0;
}

/*
 * The closer goes first, since the one that it replaces may be in the way of the others. The
 * schedule refuses the rare launch that the plan misjudged, as under a moving camera.
 */
static void follow_plan(struct schedule *schedule, const struct beat_task *task, int first_index)
{
    const struct timed_shots plan = beat_plan(task);
    for (const struct timed_shot *at = plan.items; at < plan.items + plan.count; at++)
        if (!is_pin(&task->pins, *at) && is_closer(schedule, task, *at))
            replace_closer(schedule, (struct timed_shot){at->shot, -task->rhythms[at->shot].span});
    for (const struct timed_shot *at = plan.items; at < plan.items + plan.count; at++)
        if (!is_pin(&task->pins, *at) && !is_closer(schedule, task, *at))
            schedule_insert_sorted(schedule, first_index, item_of(*at));
    free(plan.items);
}

void sync_play(struct schedule *schedule, int kept)
{
    const struct show *show = schedule->limits->show;
    const int closers = show->scene.loop;
    struct rhythm *rhythms = rhythms_of(schedule->limits);
    struct beat_map map = beat_map_of(&show->scene, show->scene.show_frames);
    struct beat_task task = {
        .scene = &show->scene,
        .map = &map,
        .rhythms = rhythms,
        .count = schedule->limits->shots.count,
        .required = schedule->limits->shots.count,
        .delay = matrix_delay,
        .context = &schedule->limits->separation,
        .slots = sync_extent_of(show, 0).slots,
        .first_free = kept ? schedule->launches[closers + kept - 1].entry.start + 1 : 0,
    };
    for (int i = closers; i < schedule->count; i++) {
        const struct shot_entry *pin = &schedule->launches[i].entry;
        timed_shots_add(&task.pins, (struct timed_shot){pin->shot, pin->start});
    }
    follow_plan(schedule, &task, closers + kept);

    free(task.pins.items);
    beat_map_free(&map);
    for (int i = 0; i < task.count; i++)
        rhythm_free(&rhythms[i]);
    free(rhythms);
}
