#include "romlink/coco3/plan/launch_notes.h"

#include <stdlib.h>

#include "lib/base/memory.h"

/* A body lies on top of those whose flights began before its own. */
static bool is_beneath(const struct body_launch *a, const struct body_launch *b)
{
    return a->release != b->release ? a->release < b->release : a->entry < b->entry;
}

/* A body stays in the list into the frame after its last. */
static int count_beneath(const struct body_launch *first, const struct body_launch *launch)
{
    int count = 0;
    for (const struct body_launch *other = launch;
         other-- > first && other->start + LONGEST_LAUNCH >= launch->start;)
        count += other->start + other->length >= launch->start && is_beneath(other, launch);
    return count;
}

static bool is_alike(const struct poses *poses, int one, int other)
{
    const struct body_launch *a = &poses->motion->launches[one];
    const struct body_launch *b = &poses->motion->launches[other];
    return a->length == b->length &&
           poses->look_of_entry[a->entry] == poses->look_of_entry[b->entry];
}

static void stock_recurring(struct launch_notes *notes, const struct poses *poses)
{
    const struct body_motion *motion = poses->motion;
    /* Launches that start on one frame of the motion are chained, the latest first. From 1. */
    int *latest = NEW_ARRAY(int, motion->frame_count),
        *earlier = NEW_ARRAY(int, motion->launch_count);
    for (int i = 0; i < motion->launch_count; i++) {
        earlier[i] = latest[motion->launches[i].first_frame];
        latest[motion->launches[i].first_frame] = i + 1;
        int twin = earlier[i] - 1;
        while (twin >= 0 && !is_alike(poses, twin, i))
            twin = earlier[twin] - 1;
        if (twin >= 0 && notes->list[twin].stock == NOT_IN_STOCK &&
            notes->stock_count < MOST_STOCK_LAUNCHES) {
            notes->list[twin].stock = notes->stock_count;
            notes->stock[notes->stock_count++] = twin;
        }
        notes->list[i].stock = twin >= 0 ? notes->list[twin].stock : NOT_IN_STOCK;
    }
    free(latest);
    free(earlier);
}

void launch_notes_make(struct launch_notes *notes, const struct poses *poses, bool overlap)
{
    const struct body_motion *motion = poses->motion;
    *notes = (struct launch_notes){.list = NEW_ARRAY(struct launch_note, motion->launch_count)};
    for (int i = 0; overlap && i < motion->launch_count; i++)
        notes->list[i].beneath = count_beneath(motion->launches, &motion->launches[i]);
    stock_recurring(notes, poses);
}

void launch_notes_free(struct launch_notes *notes)
{
    free(notes->list);
}
