#include "sepmatrix/rows.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "sepmatrix/rule.h"

enum {
    VECTOR = 8, /* compilers turn a loop over this many 16-bit values into one vector operation */
    BLOCK_ROWS = 2 * VECTOR,
    TILE = 4 * VECTOR, /* followers that a whole matrix takes at a time */
    NEVER = INT16_MAX,
};

_Static_assert((int)MAX_FALL_FRAMES < NEVER, "frame numbers must fit the tables");

static int16_t larger(int16_t a, int16_t b)
{
    return a > b ? a : b;
}

static int16_t smaller(int16_t a, int16_t b)
{
    return a < b ? a : b;
}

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

    int16_t *clears = track->clears, *reaches = track->reaches;

    /* Mark each frame's own row, and then let the marks run on to the rows beyond. */
    for (int row = 0; row < rows; row++)
        reaches[row] = NEVER;
    for (int frame = 0, back = segment->length - 1; back >= 0; frame++, back--) {
        clears[top_row(&segment->frames[frame], sprite) + 1 - origin] = (int16_t)(frame + 1);
        reaches[end_row(&segment->frames[back], sprite, gap) - origin] = (int16_t)back;
    }
    int16_t latest = 0, soonest = NEVER;
    for (int row = 0, back = rows - 1; back >= 0; row++, back--) {
        clears[row] = latest = larger(latest, clears[row]);
        reaches[back] = soonest = smaller(soonest, reaches[back]);
    }
}

void row_track_free(struct row_track *track)
{
    free(track->clears);
}

static int greatest_difference(const int16_t *a, const int16_t *b, int blocks)
{
    int16_t greatest_of[VECTOR] = {0};
    for (; blocks > 0; blocks--, a += BLOCK_ROWS, b += BLOCK_ROWS)
        for (int i = 0; i < VECTOR; i++)
            greatest_of[i] =
                larger(greatest_of[i],
                       larger((int16_t)(a[i] - b[i]), (int16_t)(a[VECTOR + i] - b[VECTOR + i])));
    int16_t greatest = 0;
    for (int i = 0; i < VECTOR; i++)
        greatest = larger(greatest, greatest_of[i]);
    return greatest;
}

static int least_delay(const struct row_track *leader, const struct row_track *follower)
{
    return int_max(1, leader->length - follower->length);
}

int row_track_delay(const struct row_track *leader, const struct row_track *follower)
{
    if (follower->first_block >= leader->end_block)
        return leader->length;

    /* Both tables only rise, so no row outside the shared ones has a greater difference. */
    const int first = int_max(leader->first_block, follower->first_block);
    const int end = int_min(leader->end_block, follower->end_block);
    int delay = least_delay(leader, follower);
    if (first < end) {
        const int16_t *clears = leader->clears + (first - leader->first_block) * BLOCK_ROWS;
        const int16_t *reaches = follower->reaches + (first - follower->first_block) * BLOCK_ROWS;
        delay = int_max(delay, greatest_difference(clears, reaches, end - first));
    }
    return delay;
}

/* Writes a follower's table down one column of a tile, from row `origin` on. */
static void set_column(int16_t *column, int origin, int rows, const struct row_track *follower)
{
    const int first = follower->first_block * BLOCK_ROWS - origin;
    const int end = follower->end_block * BLOCK_ROWS - origin;
    for (int row = 0; row < rows; row++)
        column[row * TILE] = row < first ? 0 : row < end ? follower->reaches[row - first] : NEVER;
}

/* A row on which a leader's table rises. On the rows between, no follower can do worse. */
struct row_step {
    int offset; /* of that row in a tile */
    int16_t clears;
};

static int list_steps(const struct row_track *leader, int first_block, struct row_step *steps)
{
    const int skipped = (leader->first_block - first_block) * BLOCK_ROWS;
    const int rows = (leader->end_block - leader->first_block) * BLOCK_ROWS;
    int count = 0;
    for (int row = 1; row < rows; row++) {
        steps[count] = (struct row_step){(skipped + row) * TILE, leader->clears[row]};
        count += leader->clears[row] > leader->clears[row - 1];
    }
    return count;
}

/* Four short arrays stay in registers, where one long one would not. */
static void lead_tile(const struct row_step *steps, int count, const int16_t *tile, int16_t *delays)
{
    int16_t a[VECTOR] = {0}, b[VECTOR] = {0}, c[VECTOR] = {0}, d[VECTOR] = {0};
    for (const struct row_step *step = steps; step < steps + count; step++) {
        const int16_t clears = step->clears, *reaches = tile + step->offset;
        for (int i = 0; i < VECTOR; i++) {
            a[i] = larger(a[i], (int16_t)(clears - reaches[i]));
            b[i] = larger(b[i], (int16_t)(clears - reaches[VECTOR + i]));
            c[i] = larger(c[i], (int16_t)(clears - reaches[2 * VECTOR + i]));
            d[i] = larger(d[i], (int16_t)(clears - reaches[3 * VECTOR + i]));
        }
    }
    memcpy(delays, a, sizeof a);
    memcpy(delays + VECTOR, b, sizeof b);
    memcpy(delays + 2 * VECTOR, c, sizeof c);
    memcpy(delays + 3 * VECTOR, d, sizeof d);
}

void row_tracks_matrix(const struct row_track *tracks, int count, int *delays)
{
    int first_block = tracks[0].first_block, end_block = tracks[0].end_block;
    for (int i = 1; i < count; i++) {
        first_block = int_min(first_block, tracks[i].first_block);
        end_block = int_max(end_block, tracks[i].end_block);
    }
    const int rows = (end_block - first_block) * BLOCK_ROWS;
    int16_t *tiles = NEW_ARRAY(int16_t, (rows * (count + TILE)));
    for (int i = 0; i < count; i++)
        set_column(tiles + (i - i % TILE) * rows + i % TILE, first_block * BLOCK_ROWS, rows,
                   &tracks[i]);

    struct row_step *steps = NEW_ARRAY(struct row_step, rows);
    int16_t *found = NEW_ARRAY(int16_t, count + TILE);
    for (const struct row_track *leader = tracks; leader < tracks + count; leader++) {
        const struct row_track own = *leader;
        const int step_count = list_steps(&own, first_block, steps);
        for (int first = 0; first < count; first += TILE)
            lead_tile(steps, step_count, tiles + first * rows, found + first);
        for (int i = 0; i < count; i++)
            *delays++ = int_max(found[i], least_delay(&own, &tracks[i]));
    }
    free(found);
    free(steps);
    free(tiles);
}

/* The blank rows that the kernel adds to a body's shortest frame count as more gap. */
static int gap_below(const struct sprite *sprite, const struct kernel *kernel)
{
    int padding = 0;
    for (const struct extent *lit = sprite->extents; lit < sprite->extents + sprite->frame_count;
         lit++)
        padding = int_max(padding, kernel->least_rows - (lit->bottom - lit->top));
    return kernel->gap + padding;
}

static void make_track(void *track, const struct track_source *source)
{
    row_track_make(track, source->segment, source->sprite,
                   gap_below(source->sprite, source->scene->kernel));
}

static void free_track(void *track)
{
    row_track_free(track);
}

static int pair_delay(const void *leader, const void *follower)
{
    return row_track_delay(leader, follower);
}

static void all_delays(const void *tracks, int count, int *delays)
{
    row_tracks_matrix(tracks, count, delays);
}

const struct rule rows_rule = {
    .track_size = sizeof(struct row_track),
    .make_track = make_track,
    .free_track = free_track,
    .delay = pair_delay,
    .matrix = all_delays,
};
