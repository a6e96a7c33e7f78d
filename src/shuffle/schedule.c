#include "shuffle/schedule.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* The last frame for a launch. It lies past the limit on a show, so check_size reports it. */
enum { HORIZON = 2 * MAX_SHOW_FRAMES + MAX_FALL_FRAMES };

void schedule_free(struct schedule *schedule)
{
    free(schedule->launches);
    free(schedule->on_screen);
}

/* Indexes before the first and after the last stand for the passes before and after this one. */
static struct entry entry_at(const struct schedule *schedule, int index)
{
    const int pass = index < 0 ? -1 : index >= schedule->count ? 1 : 0;
    struct entry entry = schedule->launches[index - pass * schedule->count].entry;
    entry.start += pass * schedule->period;
    return entry;
}

int schedule_earliest(const struct schedule *schedule, int index, int segment)
{
    const struct separation *separation = &schedule->limits->show->separation;
    const int first = schedule->period ? index - schedule->count : 0;
    int earliest = 0;
    for (int i = index - 1; i >= first; i--) {
        const struct entry leader = entry_at(schedule, i);
        if (leader.start + schedule->limits->reach <= earliest)
            break;
        earliest =
            int_max(earliest, leader.start + separation_delay(separation, leader.segment, segment));
    }
    return earliest;
}

static int latest_start(const struct schedule *schedule, int index, int segment)
{
    const struct show *show = schedule->limits->show;
    if (schedule->period &&
        separation_delay(&show->separation, segment, segment) > schedule->period)
        return -1;

    const int end = schedule->period ? index + schedule->count : schedule->count;
    int latest = schedule->period     ? schedule->period
                 : schedule->deadline ? schedule->deadline - show->segments[segment].length
                                      : HORIZON;
    for (int i = index; i < end; i++) {
        const struct entry follower = entry_at(schedule, i);
        if (follower.start - schedule->limits->reach >= latest)
            break;
        latest = int_min(latest, follower.start - separation_delay(&show->separation, segment,
                                                                   follower.segment));
    }
    return latest;
}

static void widen_counts(struct schedule *schedule, int size)
{
    if (size <= schedule->on_screen_size)
        return;
    uint16_t *wider = NEW_ARRAY(uint16_t, 2 * size);
    if (schedule->on_screen)
        memcpy(wider, schedule->on_screen, schedule->on_screen_size * sizeof *wider);
    free(schedule->on_screen);
    schedule->on_screen = wider;
    schedule->on_screen_size = 2 * size;
}

/* Adds `change` to the bodies on screen for the first `ages` frames. Stops early at a full screen.
 */
static int change_counts(struct schedule *schedule, const struct entry *entry, int ages, int change)
{
    const struct show *show = schedule->limits->show;
    const struct camera *camera = schedule->limits->camera;
    const struct segment *segment = &show->segments[entry->segment];
    int frame = entry->start;
    for (int age = 0; age < ages; age++, frame++) {
        if (frame == schedule->period)
            frame = 0;
        if (!camera->is_whole &&
            !camera_sees(camera, frame, &show->sprites[segment->body], &segment->frames[age]))
            continue;
        if (schedule->on_screen[frame] + change > show->scene.max_on_screen)
            return age;
        schedule->on_screen[frame] = (uint16_t)(schedule->on_screen[frame] + change);
    }
    return ages;
}

static bool count_on_screen(struct schedule *schedule, const struct entry *entry)
{
    const int length = schedule->limits->show->segments[entry->segment].length;
    widen_counts(schedule, schedule->period ? schedule->period : entry->start + length);
    const int joined = change_counts(schedule, entry, length, 1);
    if (joined < length)
        change_counts(schedule, entry, joined, -1);
    return joined == length;
}

static bool insert_by(struct schedule *schedule, int index, struct schedule_item launch, int latest)
{
    struct entry *entry = &launch.entry;
    entry->start = int_max(entry->start, schedule_earliest(schedule, index, entry->segment));
    latest = int_min(latest, latest_start(schedule, index, entry->segment));
    while (entry->start <= latest && !count_on_screen(schedule, entry))
        entry->start++;
    if (entry->start > latest)
        return false;

    if (schedule->count == schedule->capacity) {
        schedule->capacity = 2 * schedule->capacity + 1;
        schedule->launches = memory_resize(schedule->launches, schedule->capacity, sizeof launch);
    }
    struct schedule_item *place = schedule->launches + index;
    memmove(place + 1, place, (schedule->count++ - index) * sizeof launch);
    *place = launch;
    return true;
}

bool schedule_insert(struct schedule *schedule, int index, struct schedule_item launch)
{
    return insert_by(schedule, index, launch, launch.entry.start);
}

bool schedule_insert_soonest(struct schedule *schedule, int index, struct schedule_item launch)
{
    return insert_by(schedule, index, launch, INT_MAX);
}

int schedule_insert_sorted(struct schedule *schedule, int first, struct schedule_item launch)
{
    int index = schedule->count;
    while (index > first && schedule->launches[index - 1].entry.start > launch.entry.start)
        index--;
    /* Launches on one frame may be safe in one order only. */
    for (; !schedule_insert(schedule, index, launch); index--)
        if (index == first || schedule->launches[index - 1].entry.start != launch.entry.start)
            return -1;
    return index;
}

void schedule_remove(struct schedule *schedule, int index)
{
    struct schedule_item *place = schedule->launches + index;
    const int length = schedule->limits->show->segments[place->entry.segment].length;
    change_counts(schedule, &place->entry, length, -1);
    memmove(place, place + 1, (--schedule->count - index) * sizeof *place);
}

/* Only the launches near the loop point can meet those of another pass. */
static bool loop_point_holds(const struct schedule *schedule, int period)
{
    const int reach = schedule->limits->reach;
    struct schedule looped = {.limits = schedule->limits, .period = period};
    bool holds = true;
    for (int i = 0; holds && i < schedule->count; i++) {
        const struct schedule_item launch = schedule->launches[i];
        if (launch.entry.start < reach || launch.entry.start > period - reach)
            holds = schedule_insert(&looped, looped.count, launch);
    }
    schedule_free(&looped);
    return holds;
}

int schedule_least_period(const struct schedule *schedule, int least)
{
    int period = int_max(int_max(least, 1), schedule->launches[schedule->count - 1].entry.start);
    for (int i = 0;
         i < schedule->count && schedule->launches[i].entry.start < schedule->limits->reach; i++) {
        const struct entry *early = &schedule->launches[i].entry;
        period = int_max(period, schedule_earliest(schedule, schedule->count, early->segment) -
                                     early->start);
    }
    while (!loop_point_holds(schedule, period))
        period++;
    return period;
}
