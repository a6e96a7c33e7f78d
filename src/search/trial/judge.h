/* Whether a fall is worth watching. */
#ifndef SEARCH_TRIAL_JUDGE_H
#define SEARCH_TRIAL_JUDGE_H

#include "lib/show/segment.h"
#include "search/trial/standards.h"
#include "simulate/simulate.h"

enum fall_verdict {
    VERDICT_GOOD,
    VERDICT_STARTS_INSIDE,
    VERDICT_STALLS,
    VERDICT_SINKS,
    VERDICT_TOO_LONG,
    VERDICT_TOO_SHORT,
    VERDICT_FEW_PEGS,
    VERDICT_FEW_HITS,
    VERDICT_MISSES_EXIT,
    VERDICT_JITTERS,
    VERDICT_NO_SPIN,
    VERDICT_VANISHES,
    VERDICT_LOOKS_ALIKE, /* found only when falls are compared */
    VERDICT_COUNT,
};

/* Completes "the drop ...". */
const char *verdict_text(enum fall_verdict verdict);

/* A fall_watcher that abandons a hopeless fall. Its context lists each body's standards. */
bool judge_is_moving(void *standards, const struct fall *so_far);

/* Judges what simulator_run gave. `sprite` is the body's. A good fall gets its `rough` segment. */
enum fall_verdict judge_fall(const struct standards *standards, const struct sprite *sprite,
                             enum outcome outcome, const struct fall *fall,
                             const struct fall_report *report, struct segment *rough);

#endif
