#include "sepmatrix/rows.h"

#include <stdlib.h>

#include "common/bounds.h"
#include "common/memory.h"
#include "common/numbers.h"

enum {
    LANES = 8, /* compilers turn a loop over this many 16-bit values into one vector operation */
    BLOCK_ROWS = 2 * LANES,
    NEVER = INT16_MAX,
};

_Static_assert((int)MAX_FALL_FRAMES < NEVER, "frame numbers must fit the tables");

static int top_row(const struct placement *at, const struct sprite *sprite)
{
    return at->y + sprite->extents[at->frame].top;
}

static int end_row(const struct placement *at, const struct sprite *sprite, int gap)
{
    return at->y + sprite->extents[at->frame].bottom + gap;
}

void row_track_make(struct row_track *track, const struct segment *segment,
                    const struct sprite *sprite, int gap)
{
    int highest = segment->frames[0].y, lowest = highest;
    for (int frame = 1; frame < segment->length; frame++) {
        highest = int_min(highest, segment->frames[frame].y);
        lowest = int_max(lowest, segment->frames[frame].y);
    }
    track->length = segment->length;
    track->first_block = (int)floor_div(highest, BLOCK_ROWS);
    track->end_block = (int)floor_div(lowest + sprite->cell + gap, BLOCK_ROWS) + 1;

    const int origin = track->first_block * BLOCK_ROWS;
    const int rows = track->end_block * BLOCK_ROWS - origin;
    track->clears = NEW_ARRAY(int16_t, 2 * rows);
    track->reaches = track->clears + rows;

    int row = rows - 1;
    for (int frame = segment->length - 1; frame >= 0; frame--)
        while (origin + row > top_row(&segment->frames[frame], sprite))
            track->clears[row--] = (int16_t)(frame + 1);

    row = 0;
    for (int frame = 0; frame < segment->length; frame++)
        while (origin + row <= end_row(&segment->frames[frame], sprite, gap))
            track->reaches[row++] = (int16_t)frame;
    while (row < rows)
        track->reaches[row++] = NEVER;
}

void row_track_free(struct row_track *track)
{
    free(track->clears);
}

static int16_t larger(int16_t a, int16_t b)
{
    return a > b ? a : b;
}

static int greatest_difference(const int16_t *a, const int16_t *b, int blocks)
{
    int16_t lanes[LANES] = {0};
    for (; blocks > 0; blocks--, a += BLOCK_ROWS, b += BLOCK_ROWS)
        for (int i = 0; i < LANES; i++)
            lanes[i] = larger(
                lanes[i], larger((int16_t)(a[i] - b[i]), (int16_t)(a[LANES + i] - b[LANES + i])));
    int16_t greatest = 0;
    for (int i = 0; i < LANES; i++)
        greatest = larger(greatest, lanes[i]);
    return greatest;
}

int row_track_delay(const struct row_track *leader, const struct row_track *follower)
{
    if (follower->first_block >= leader->end_block)
        return leader->length;

    /* Both tables only rise, so no row outside the shared ones has a greater difference. */
    const int first = int_max(leader->first_block, follower->first_block);
    const int end = int_min(leader->end_block, follower->end_block);
    int delay = int_max(1, leader->length - follower->length);
    if (first < end) {
        const int16_t *clears = leader->clears + (first - leader->first_block) * BLOCK_ROWS;
        const int16_t *reaches = follower->reaches + (first - follower->first_block) * BLOCK_ROWS;
        delay = int_max(delay, greatest_difference(clears, reaches, end - first));
    }
    return delay;
}
