#include "lib/show/shots.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/scene/scene.h"

enum { NO_SHOT = -1 };

/* Members that start together stay in the order of their segments. */
static void insert_member(struct shot_member *members, int count, struct shot_member member)
{
    for (; count > 0 && members[count - 1].offset > member.offset; count--)
        members[count] = members[count - 1];
    members[count] = member;
}

/* Adds the shot that segment `first` is the first of. Returns how many members it has. */
static int add_shot(const struct segment *segments, int count, int first,
                    struct shot_member *members, struct shots *shots)
{
    struct shot shot = {.members = members};
    const int group = segments[first].group;
    for (int i = first; i < (group == NO_GROUP ? first + 1 : count); i++)
        if (segments[i].group == group)
            insert_member(members, shot.count++,
                          (struct shot_member){i, segment_group_frame(&segments[i])});

    const int start = members[0].offset;
    for (struct shot_member *member = members; member < members + shot.count; member++) {
        shot.span = member->offset -= start;
        shot.length = int_max(shot.length, member->offset + segments[member->segment].length);
        shots->shot_of[member->segment] = shots->count;
        shots->offset_of[member->segment] = member->offset;
    }
    shots->items[shots->count++] = shot;
    return shot.count;
}

void shots_of(const struct segment *segments, int count, struct shots *shots)
{
    *shots = (struct shots){NEW_ARRAY(struct shot, count), 0, NEW_ARRAY(struct shot_member, count),
                            NEW_ARRAY(int, count), NEW_ARRAY(int, count)};
    for (int i = 0; i < count; i++)
        shots->shot_of[i] = NO_SHOT;
    for (int i = 0, placed = 0; i < count; i++)
        if (shots->shot_of[i] == NO_SHOT)
            placed += add_shot(segments, count, i, shots->members + placed, shots);
}

void shots_free(struct shots *shots)
{
    free(shots->items);
    free(shots->members);
    free(shots->shot_of);
    free(shots->offset_of);
    *shots = (struct shots){0};
}

int shots_in_script(const struct shots *shots, const struct script *script)
{
    int count = 0;
    for (int i = 0; i < script->count; i++)
        count += shot_begins_with(shots, script->entries[i].segment);
    return count;
}

struct separation shots_separation(const struct shots *shots, const struct separation *segments)
{
    struct separation separation = *segments;
    separation.count = shots->count;
    separation.delays = NEW_ARRAY(int, (shots->count * shots->count));
    for (int leader = 0; leader < segments->count; leader++) {
        int *row = separation.delays + shots->shot_of[leader] * shots->count;
        for (int follower = 0; follower < segments->count; follower++) {
            const int delay = separation_delay(segments, leader, follower) +
                              shots->offset_of[leader] - shots->offset_of[follower];
            row[shots->shot_of[follower]] = int_max(row[shots->shot_of[follower]], delay);
        }
    }
    return separation;
}
