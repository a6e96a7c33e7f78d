/*
 * Learns from a few hundred drops whether a body's falls meet the usual standards often enough.
 * If not, it finds the strictest standards that they do meet.
 */
#ifndef SEARCH_TRIAL_SURVEY_H
#define SEARCH_TRIAL_SURVEY_H

#include "search/trial/candidate.h"

enum { MOST_RARE_STARTS = 32 };

struct body_survey {
    struct easing easing;
    bool is_blocked;          /* no drop left the field */
    int usable;               /* drops that passed, after the easing */
    int tally[VERDICT_COUNT]; /* why the others failed even with all the easing that is allowed */
    int shortest, longest;    /* frames on screen, of the falls that left */
    int usual_hits;           /* the mean of those that had any */
    int stuck_row;            /* the row of the map that most of the others got down to */
    /* Where even eased standards are seldom met: starts that meet them. */
    struct drop_start rare[MOST_RARE_STARTS];
    int rare_count;
};

struct survey_request {
    int body;
    int least_percent; /* the share of drops that must be usable for the standards to stay */
    int most_work;     /* in frames of free flight */
    uint64_t seed;
};

/* Starts from the body's standards in `tester`, and leaves them as they were. */
void survey_body(struct drop_tester *tester, const struct survey_request *request,
                 struct body_survey *survey);

#endif
