/* What is launched as one: the segments of a group, or a segment that is in none. */
#ifndef LIB_SHOW_SHOTS_H
#define LIB_SHOW_SHOTS_H

#include "lib/show/script.h"
#include "lib/show/segment.h"
#include "lib/show/separation.h"

struct shot_member {
    int segment;
    int offset; /* frames after the shot's first launch */
};

struct shot {
    const struct shot_member *members; /* in order of launch */
    int count;
    int span;   /* the last member's offset */
    int length; /* from the first launch until the last body has left */
};

/* In the order of their first segments. Without groups, shot i is segment i. */
struct shots {
    struct shot *items;
    int count;
    struct shot_member *members;
    int *shot_of, *offset_of; /* for each segment */
};

void shots_of(const struct segment *segments, int count, struct shots *shots);
void shots_free(struct shots *shots);

/* Whether the segment is the first that its shot launches. */
static inline bool shot_begins_with(const struct shots *shots, int segment)
{
    return shots->items[shots->shot_of[segment]].members[0].segment == segment;
}

/* How many shots a script launches. */
int shots_in_script(const struct shots *shots, const struct script *script);

/*
 * From the delays between segments, those between the shots' first launches. A follower's first
 * launch is never before its leader's last. Free the result with separation_free.
 */
struct separation shots_separation(const struct shots *shots, const struct separation *segments);

#endif
