/* A few points of a fall: enough to tell whether two look alike, and where each goes. */
#ifndef SEARCH_TRIAL_SUMMARY_H
#define SEARCH_TRIAL_SUMMARY_H

#include <stdlib.h>

#include "lib/base/numbers.h"
#include "lib/show/show.h"

enum { SUMMARY_MOMENTS = 16, SUMMARY_LEVELS = 8 };

/* What search.variety spreads out. Each is graded from 0 to TRAIT_GRADES - 1. */
enum fall_trait { TRAIT_LENGTH, TRAIT_BOUNCE, TRAIT_SIDEWAYS, TRAIT_COUNT };
enum { TRAIT_GRADES = 64 };

/*
 * A nudge keeps a fall's first bounces, so a fill takes only one or two falls from each random
 * drop. They are its two branches, which differ in the lowest bit.
 */
enum { NO_BRANCH = 0 };

struct fall_summary {
    int branch;      /* falls of one branch count as alike, however they end */
    int bearings[2]; /* how far the moments lie, in all, from two columns a quarter field apart */
    int16_t x[SUMMARY_MOMENTS], y[SUMMARY_MOMENTS]; /* at even steps through its own time */
    uint16_t zones[SUMMARY_LEVELS];                 /* where it first passes each level of depth */
    uint8_t grades[TRAIT_COUNT];
};

/* A zone is a column of the field, one sprite wide, at one level. They are numbered from 0. */
int summary_zone_count(const struct scene *scene);

void summary_make(struct fall_summary *summary, const struct scene *scene,
                  const struct segment *segment);

/* Between the moments, in all, with the pixels across and down added together. */
int summaries_distance(const struct fall_summary *a, const struct fall_summary *b, int field_width);

/* Whether the two are on average less than `pixels` apart. The bearings rule out most pairs. */
static inline bool summaries_are_within(const struct fall_summary *a, const struct fall_summary *b,
                                        int pixels, int field_width)
{
    if (a->branch == b->branch && a->branch != NO_BRANCH)
        return true;
    const int limit = pixels * SUMMARY_MOMENTS;
    return int_max(abs(a->bearings[0] - b->bearings[0]), abs(a->bearings[1] - b->bearings[1])) <
               limit &&
           summaries_distance(a, b, field_width) < limit;
}

#endif
