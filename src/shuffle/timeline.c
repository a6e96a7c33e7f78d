#include "shuffle/timeline.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* No delay reaches it from inside a show's limit, so stopping there always shows as too long. */
enum { HORIZON = 2 * MAX_SHOW_FRAMES + MAX_FALL_FRAMES };

void timeline_free(struct timeline *timeline)
{
    free(timeline->launches);
    free(timeline->crowd);
}

/* Indexes before the first and after the last stand for the passes before and after this one. */
static struct entry entry_at(const struct timeline *timeline, int index)
{
    const int pass = index < 0 ? -1 : index >= timeline->count ? 1 : 0;
    struct entry entry = timeline->launches[index - pass * timeline->count].entry;
    entry.start += pass * timeline->period;
    return entry;
}

int timeline_earliest(const struct timeline *timeline, int index, int segment)
{
    const struct separation *separation = &timeline->limits->show->separation;
    const int first = timeline->period ? index - timeline->count : 0;
    int earliest = 0;
    for (int i = index - 1; i >= first; i--) {
        const struct entry leader = entry_at(timeline, i);
        if (leader.start + timeline->limits->reach <= earliest)
            break;
        earliest =
            int_max(earliest, leader.start + separation_delay(separation, leader.segment, segment));
    }
    return earliest;
}

static int latest_start(const struct timeline *timeline, int index, int segment)
{
    const struct show *show = timeline->limits->show;
    if (timeline->period &&
        separation_delay(&show->separation, segment, segment) > timeline->period)
        return -1;

    const int end = timeline->period ? index + timeline->count : timeline->count;
    int latest = timeline->period     ? timeline->period
                 : timeline->deadline ? timeline->deadline - show->segments[segment].length
                                      : HORIZON;
    for (int i = index; i < end; i++) {
        const struct entry follower = entry_at(timeline, i);
        if (follower.start - timeline->limits->reach >= latest)
            break;
        latest = int_min(latest, follower.start - separation_delay(&show->separation, segment,
                                                                   follower.segment));
    }
    return latest;
}

static void widen_crowd(struct timeline *timeline, int size)
{
    if (size <= timeline->crowd_size)
        return;
    uint16_t *wider = NEW_ARRAY(uint16_t, 2 * size);
    if (timeline->crowd)
        memcpy(wider, timeline->crowd, timeline->crowd_size * sizeof *wider);
    free(timeline->crowd);
    timeline->crowd = wider;
    timeline->crowd_size = 2 * size;
}

/* Adds `change` to the crowd for the first `ages` frames. Stops early at a full screen. */
static int change_crowd(struct timeline *timeline, const struct entry *entry, int ages, int change)
{
    const struct show *show = timeline->limits->show;
    const struct camera *camera = timeline->limits->camera;
    const struct segment *segment = &show->segments[entry->segment];
    int frame = entry->start;
    for (int age = 0; age < ages; age++, frame++) {
        if (frame == timeline->period)
            frame = 0;
        if (!camera->is_whole &&
            !camera_sees(camera, frame, &show->sprites[segment->body], &segment->frames[age]))
            continue;
        if (timeline->crowd[frame] + change > show->scene.max_on_screen)
            return age;
        timeline->crowd[frame] = (uint16_t)(timeline->crowd[frame] + change);
    }
    return ages;
}

static bool join_crowd(struct timeline *timeline, const struct entry *entry)
{
    const int length = timeline->limits->show->segments[entry->segment].length;
    widen_crowd(timeline, timeline->period ? timeline->period : entry->start + length);
    const int joined = change_crowd(timeline, entry, length, 1);
    if (joined < length)
        change_crowd(timeline, entry, joined, -1);
    return joined == length;
}

static bool insert_by(struct timeline *timeline, int index, struct launch launch, int latest)
{
    struct entry *entry = &launch.entry;
    entry->start = int_max(entry->start, timeline_earliest(timeline, index, entry->segment));
    latest = int_min(latest, latest_start(timeline, index, entry->segment));
    while (entry->start <= latest && !join_crowd(timeline, entry))
        entry->start++;
    if (entry->start > latest)
        return false;

    if (timeline->count == timeline->capacity) {
        timeline->capacity = 2 * timeline->capacity + 1;
        timeline->launches = memory_resize(timeline->launches, timeline->capacity, sizeof launch);
    }
    struct launch *place = timeline->launches + index;
    memmove(place + 1, place, (timeline->count++ - index) * sizeof launch);
    *place = launch;
    return true;
}

bool timeline_insert(struct timeline *timeline, int index, struct launch launch)
{
    return insert_by(timeline, index, launch, launch.entry.start);
}

bool timeline_insert_soonest(struct timeline *timeline, int index, struct launch launch)
{
    return insert_by(timeline, index, launch, INT_MAX);
}

int timeline_insert_sorted(struct timeline *timeline, int first, struct launch launch)
{
    int index = timeline->count;
    while (index > first && timeline->launches[index - 1].entry.start > launch.entry.start)
        index--;
    /* Launches on one frame may be safe in one order only. */
    for (; !timeline_insert(timeline, index, launch); index--)
        if (index == first || timeline->launches[index - 1].entry.start != launch.entry.start)
            return -1;
    return index;
}

void timeline_remove(struct timeline *timeline, int index)
{
    struct launch *place = timeline->launches + index;
    const int length = timeline->limits->show->segments[place->entry.segment].length;
    change_crowd(timeline, &place->entry, length, -1);
    memmove(place, place + 1, (--timeline->count - index) * sizeof *place);
}

/* Only the launches near the loop point can meet those of another pass. */
static bool seam_holds(const struct timeline *timeline, int period)
{
    const int reach = timeline->limits->reach;
    struct timeline seam = {.limits = timeline->limits, .period = period};
    bool holds = true;
    for (int i = 0; holds && i < timeline->count; i++) {
        const struct launch launch = timeline->launches[i];
        if (launch.entry.start < reach || launch.entry.start > period - reach)
            holds = timeline_insert(&seam, seam.count, launch);
    }
    timeline_free(&seam);
    return holds;
}

int timeline_least_period(const struct timeline *timeline, int least)
{
    int period = int_max(int_max(least, 1), timeline->launches[timeline->count - 1].entry.start);
    for (int i = 0;
         i < timeline->count && timeline->launches[i].entry.start < timeline->limits->reach; i++) {
        const struct entry *early = &timeline->launches[i].entry;
        period = int_max(period, timeline_earliest(timeline, timeline->count, early->segment) -
                                     early->start);
    }
    while (!seam_holds(timeline, period))
        period++;
    return period;
}
