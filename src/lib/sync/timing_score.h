/* How well a show keeps time. */
#ifndef LIB_SYNC_TIMING_SCORE_H
#define LIB_SYNC_TIMING_SCORE_H

#include "lib/show/show.h"
#include "lib/sync/beats.h"

/* A strong hit, as the script plays it. */
struct played_hit {
    int frame; /* within its pass */
    int entry, age;
    bool is_on_beat;
};

/* Of one pass. In a loop, that is one in which the bodies of the pass before are still falling. */
struct timing_score {
    struct beats beats;
    bool *is_struck; /* for each beat */
    int struck_count;
    struct played_hit *hits; /* in the order of the entries */
    int hit_count, on_beat_count;
    int body_hit_count; /* of those hits, the ones between two bodies, each counted once */
};

/* Needs the show's script. */
struct timing_score timing_score_of(const struct show *show);
void timing_score_free(struct timing_score *score);

#endif
