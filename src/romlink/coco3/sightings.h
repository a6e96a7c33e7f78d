/*
 * When each body is in view. The player knows of no other bodies, so those cost it nothing.
 *
 * A body that lies across the field's side is there twice: as its first copy, whose left edge is
 * within the field, and as its second, a field's width further left.
 */
#ifndef ROMLINK_COCO3_SIGHTINGS_H
#define ROMLINK_COCO3_SIGHTINGS_H

#include "lib/base/buffer.h"
#include "romlink/coco3/timeline.h"

enum { BODY_COPIES = 2 };

/* Frames in a row on which one copy of one launch is in view. */
struct sighting {
    int start, length;
    int entry, copy;
    int age; /* the segment's frame at the start */
};

/* A frame on which a copy of a launch shares a byte of the screen with another body. */
struct contact {
    int entry, copy, age;
};

struct sightings {
    struct sighting *list; /* by start; those that start within the timeline */
    int count;
    int most_at_once;
    struct buffer contacts; /* struct contact */
};

/* Refuses bodies that overlap in view. Free the sightings after a failure too. */
bool sightings_find(struct sightings *sightings, const struct show *show,
                    const struct timeline *timeline, struct diag *diag);
void sightings_free(struct sightings *sightings);

/* The placement of one copy, whose x may be negative. */
struct placement copy_placement(const struct show *show, const struct segment *segment, int age,
                                int copy);

#endif
