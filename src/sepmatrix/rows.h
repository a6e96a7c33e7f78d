/*
 * The "rows" rule: a follower stays `gap` rows above its leader, and leaves no sooner.
 *
 * Two bodies clash when the follower has reached a row that the leader is still above. So it is
 * enough to know, for each row, when a body first reaches it and when it is above it for the last
 * time: the delay is the greatest difference between the two, whatever the lengths of the falls.
 */
#ifndef SEPMATRIX_ROWS_H
#define SEPMATRIX_ROWS_H

#include "lib/show/segment.h"

struct row_track {
    int length;
    int first_block, end_block; /* the tables cover whole blocks of rows */
    int16_t *clears;            /* the frame from which its top stays on or below the row */
    int16_t *reaches;           /* the first frame on which it needs the row before this one */
};

void row_track_make(struct row_track *track, const struct segment *segment,
                    const struct sprite *sprite, int gap);
void row_track_free(struct row_track *track);
int row_track_delay(const struct row_track *leader, const struct row_track *follower);

/* The delays of all pairs, a row for each leader: quicker than asking for each. */
void row_tracks_matrix(const struct row_track *tracks, int count, int *delays);

#endif
