/* Whether a fall is worth watching. */
#ifndef SEARCH_JUDGE_H
#define SEARCH_JUDGE_H

#include "lib/doc/segment.h"
#include "simulate/simulate.h"

enum verdict {
    VERDICT_GOOD,
    VERDICT_STARTS_INSIDE,
    VERDICT_STALLS,
    VERDICT_SINKS,
    VERDICT_TOO_LONG,
    VERDICT_TOO_SHORT,
    VERDICT_FEW_PEGS,
    VERDICT_JITTERS,
    VERDICT_NO_SPIN,
    VERDICT_VANISHES,
    VERDICT_LOOKS_ALIKE, /* not the judge's: it takes two falls */
    VERDICT_COUNT,
};

/* Completes "the drop ...". */
const char *verdict_text(enum verdict verdict);

struct standards {
    const struct scene *scene;
    int least_frames, most_frames; /* on screen */
    int beat; /* the frames that a free fall of 80 pixels takes: a second at the default gravity */
    int least_pegs;
    int least_hits; /* for a cue's sake; usually 0 */
};

struct standards standards_of(const struct scene *scene);

/* A fall_watcher that abandons a fall as soon as it stalls. Its context is the standards. */
bool judge_is_moving(void *standards, const struct fall *so_far);

/* Judges what simulator_run gave. `sprite` is the body's. A good fall gets its `rough` segment. */
enum verdict judge_fall(const struct standards *standards, const struct sprite *sprite,
                        enum outcome outcome, const struct fall *fall,
                        const struct fall_report *report, struct segment *rough);

#endif
