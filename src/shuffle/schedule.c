#include "shuffle/schedule.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* The last frame for a launch. It lies past the limit on a show, so check_size reports it. */
enum { HORIZON = 2 * MAX_SHOW_FRAMES + MAX_FALL_FRAMES };
enum { NEAREST_LAUNCHES = 24 };

struct schedule_limits limits_open(const struct show *show, const struct camera *camera)
{
    struct schedule_limits limits = {.show = show, .camera = camera};
    shots_of(show->segments, show->segment_count, &limits.shots);
    limits.separation = shots_separation(&limits.shots, &show->separation);
    for (int i = 0; i < limits.shots.count; i++)
        limits.reach = int_max(limits.reach, limits.shots.items[i].length);
    for (int i = 0; i < limits.shots.count * limits.shots.count; i++)
        limits.reach = int_max(limits.reach, limits.separation.delays[i]);
    return limits;
}

void limits_close(struct schedule_limits *limits)
{
    shots_free(&limits->shots);
    separation_free(&limits->separation);
}

void schedule_free(struct schedule *schedule)
{
    free(schedule->launches);
    free(schedule->on_screen);
}

/* Indexes before the first and after the last stand for the passes before and after this one. */
static struct shot_entry entry_at(const struct schedule *schedule, int index)
{
    const int pass = index < 0 ? -1 : index >= schedule->count ? 1 : 0;
    struct shot_entry entry = schedule->launches[index - pass * schedule->count].entry;
    entry.start += pass * schedule->period;
    return entry;
}

int schedule_earliest(const struct schedule *schedule, int index, int shot)
{
    const struct separation *separation = &schedule->limits->separation;
    const int first = schedule->period ? index - schedule->count : 0;
    const bool may_close = index == 0 && schedule->limits->show->scene.loop;
    int earliest = may_close ? -limits_shot(schedule->limits, shot)->span : 0;
    for (int i = index - 1; i >= first; i--) {
        const struct shot_entry leader = entry_at(schedule, i);
        if (leader.start + schedule->limits->reach <= earliest)
            break;
        earliest =
            int_max(earliest, leader.start + separation_delay(separation, leader.shot, shot));
    }
    return earliest;
}

static int latest_start(const struct schedule *schedule, int index, int shot)
{
    const struct separation *separation = &schedule->limits->separation;
    const struct shot *launched = limits_shot(schedule->limits, shot);
    if (schedule->period && separation_delay(separation, shot, shot) > schedule->period)
        return -1;

    const int end = schedule->period ? index + schedule->count : schedule->count;
    int latest = schedule->period     ? schedule->period - launched->span
                 : schedule->deadline ? schedule->deadline - launched->length
                                      : HORIZON;
    for (int i = index; i < end; i++) {
        const struct shot_entry follower = entry_at(schedule, i);
        if (follower.start - schedule->limits->reach >= latest)
            break;
        latest =
            int_min(latest, follower.start - separation_delay(separation, shot, follower.shot));
    }
    return latest;
}

bool schedule_allows(const struct schedule *schedule, int index, struct shot_entry entry)
{
    const struct schedule_limits *limits = schedule->limits;
    /* The nearest launches refuse most shots, and are quickly asked. */
    for (int i = index - 1; i >= int_max(0, index - NEAREST_LAUNCHES); i--) {
        const struct shot_entry *leader = &schedule->launches[i].entry;
        if (entry.start - leader->start <
            separation_delay(&limits->separation, leader->shot, entry.shot))
            return false;
    }
    for (int i = index; i < int_min(schedule->count, index + NEAREST_LAUNCHES); i++) {
        const struct shot_entry *follower = &schedule->launches[i].entry;
        if (follower->start - entry.start <
            separation_delay(&limits->separation, entry.shot, follower->shot))
            return false;
    }
    return entry.start >= schedule_earliest(schedule, index, entry.shot) &&
           entry.start <= latest_start(schedule, index, entry.shot);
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

/* Adds `change` to the bodies on screen for a member's first `ages` frames, or until that is full.
 */
static int change_counts(struct schedule *schedule, int start, const struct shot_member *member,
                         int ages, int change)
{
    const struct show *show = schedule->limits->show;
    const struct segment *segment = &show->segments[member->segment];
    int frame = start + member->offset;
    if (schedule->period)
        frame = floor_mod(frame, schedule->period);
    for (int age = 0; age < ages; age++, frame++) {
        if (frame == schedule->period)
            frame = 0;
        if (frame < 0 || !schedule_sees(schedule->limits, frame, segment, age))
            continue;
        if (schedule->on_screen[frame] + change > show->scene.max_on_screen)
            return age;
        schedule->on_screen[frame] = (uint16_t)(schedule->on_screen[frame] + change);
    }
    return ages;
}

/* Takes the shot's first `count` members off the screen. */
static void uncount(struct schedule *schedule, const struct shot_entry *entry, int count)
{
    const struct shot_member *members = limits_shot(schedule->limits, entry->shot)->members;
    for (int i = 0; i < count; i++)
        change_counts(schedule, entry->start, &members[i],
                      schedule->limits->show->segments[members[i].segment].length, -1);
}

static bool count_on_screen(struct schedule *schedule, const struct shot_entry *entry)
{
    const struct shot *shot = limits_shot(schedule->limits, entry->shot);
    widen_counts(schedule, schedule->period ? schedule->period : entry->start + shot->length);
    for (int i = 0; i < shot->count; i++) {
        const int length = schedule->limits->show->segments[shot->members[i].segment].length;
        const int counted = change_counts(schedule, entry->start, &shot->members[i], length, 1);
        if (counted < length) {
            change_counts(schedule, entry->start, &shot->members[i], counted, -1);
            uncount(schedule, entry, i);
            return false;
        }
    }
    return true;
}

static bool insert_by(struct schedule *schedule, int index, struct schedule_item launch, int latest)
{
    struct shot_entry *entry = &launch.entry;
    entry->start = int_max(entry->start, schedule_earliest(schedule, index, entry->shot));
    latest = int_min(latest, latest_start(schedule, index, entry->shot));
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
    uncount(schedule, &place->entry, limits_shot(schedule->limits, place->entry.shot)->count);
    memmove(place, place + 1, (--schedule->count - index) * sizeof *place);
}

/* Only the launches near the loop point can meet those of another pass. */
static bool loop_point_holds(const struct schedule *schedule, int period)
{
    const int reach = schedule->limits->reach;
    const int closing = period + int_min(schedule->launches[0].entry.start, 0);
    struct schedule looped = {.limits = schedule->limits, .period = period};
    bool holds = true;
    for (int i = 0; holds && i < schedule->count; i++) {
        const struct schedule_item launch = schedule->launches[i];
        if (launch.entry.start < reach || launch.entry.start > closing - reach)
            holds = schedule_insert(&looped, looped.count, launch);
    }
    schedule_free(&looped);
    return holds;
}

int schedule_least_period(const struct schedule *schedule, int least)
{
    const struct shot_entry *last = &schedule->launches[schedule->count - 1].entry;
    int period =
        int_max(int_max(least, 1), last->start + limits_shot(schedule->limits, last->shot)->span);
    for (int i = 0;
         i < schedule->count && schedule->launches[i].entry.start < schedule->limits->reach; i++) {
        const struct shot_entry *early = &schedule->launches[i].entry;
        period = int_max(period,
                         schedule_earliest(schedule, schedule->count, early->shot) - early->start);
    }
    while (!loop_point_holds(schedule, period))
        period++;
    return period;
}
