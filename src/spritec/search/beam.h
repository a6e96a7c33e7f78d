/*
 * Beam search for the cheapest run of moves from level 0 to the last level.
 *
 * Levels are visited in order. Of the steps that reach one, equal machines are merged, and the
 * most promising are expanded: those whose cost plus the estimate of what is left is least.
 */
#ifndef SPRITEC_BEAM_H
#define SPRITEC_BEAM_H

#include "spritec/search/step.h"

enum { MOST_LEVELS_A_MOVE = 2 * MOST_SET_BYTES + 1, MOST_LINES_A_MOVE = 16 };

struct rules {
    void *context;
    /* Offers every move. A step below the last level always has one. */
    void (*expand)(void *context, const struct step *from);
    /* NULL if all steps of a level have the same work left. */
    int (*estimate)(void *context, const struct machine *machine);
    struct machine start;
    int last_level;
    int width; /* how many steps of a level are expanded */
};

/* Straight-line code without its return. The caller frees `lines`. */
struct draft {
    struct draft_line *lines;
    int line_count;
    int cost;
    int entry_offset;
};

/* Nothing known, no row begun. */
struct machine machine_at_entry(enum reg pointer_reg);

struct draft beam_search(const struct rules *rules);

#endif
