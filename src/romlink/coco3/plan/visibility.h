/*
 * When each body is in view. The player knows of no other bodies, so those cost it nothing.
 *
 * A body that lies across the field's side is there twice: as its first copy, whose left edge is
 * within the field, and as its second, a field's width further left.
 */
#ifndef ROMLINK_COCO3_PLAN_VISIBILITY_H
#define ROMLINK_COCO3_PLAN_VISIBILITY_H

#include "lib/base/buffer.h"
#include "romlink/coco3/plan/play_span.h"

enum { BODY_COPIES = 2 };

/* Frames in a row on which one copy of one launch is in view. */
struct appearance {
    int start, length;
    int entry, copy;
    int age; /* the segment's frame at the start */
};

/* A frame on which a copy of a launch shares a byte of the screen with another body. */
struct shared_byte {
    int entry, copy, age;
};

struct visibility {
    struct appearance *list; /* by start; those that start within the play_span */
    int count;
    int most_at_once;
    bool overlap;               /* two bodies of one group do, in view */
    struct buffer shared_bytes; /* struct shared_byte */
};

/* Refuses bodies that overlap in view, unless they are of one group. Free the visibility after a
 * failure too. */
bool visibility_find(struct visibility *visibility, const struct show *show,
                     const struct play_span *play_span, struct diag *diag);
void visibility_free(struct visibility *visibility);

/* The placement of one copy, whose x may be negative. */
struct placement copy_placement(const struct show *show, const struct segment *segment, int age,
                                int copy);

#endif
