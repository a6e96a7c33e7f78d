/* A drop that has been simulated and judged, and how a worker sends one back. */
#ifndef SEARCH_TRIAL_CANDIDATE_H
#define SEARCH_TRIAL_CANDIDATE_H

#include "lib/base/bounds.h"
#include "lib/base/rng.h"
#include "search/trial/judge.h"
#include "search/trial/summary.h"

/* A drop in thousandths, so that the scene will hold exactly what was tried. */
struct drop_start {
    int body;
    int x, y, angle, vx, vy, spin;
};

struct drop start_to_drop(const struct drop_start *start);

struct candidate {
    struct drop_start start;
    enum fall_verdict verdict;
    int work; /* frames simulated */
    /* The rest is set only if the verdict is good. */
    struct fall_summary summary;
    struct segment segment;
    int guess, close_guess; /* of `bytes`: by its hits, and in hundredths by its bends */
    int bytes;              /* that it adds to the cartridge; 0 until it is packed */
};

/* What trying a drop needs. */
struct drop_tester {
    const struct show *show;
    struct standards standards[MAX_BODIES];
    struct simulator *simulator;
};

/* Starts just above the field, at a low speed. Its numbers are round, for people to edit. */
struct drop_start start_at_random(const struct drop_tester *tester, int body, struct rng *rng);

/*
 * Changes its spin or sideways speed a little: by 1 << least_bits thousandths or more. The smaller
 * the change, the later the paths part.
 */
struct drop_start start_nudged(struct drop_start start, int least_bits, struct rng *rng);

/* Simulates it for as long as its body's standards allow. The caller frees the fall. */
enum outcome start_simulate(const struct drop_tester *tester, struct drop_start start,
                            struct fall *fall, struct fall_report *report);

/* Simulates and judges it. A good one gets a rough segment. The caller frees both. */
struct candidate candidate_try(const struct drop_tester *tester, struct drop_start start,
                               struct fall *fall);

enum { PACK_WORK = 3 }; /* packing a frame takes about as long as simulating this many */

/* Replaces the rough segment with the one that quantize will make. */
void candidate_pack(struct candidate *candidate, const struct drop_tester *tester,
                    const struct fall *fall);

void candidate_send(const struct candidate *candidate, struct buffer *buffer);
/* Reads what candidate_send wrote, and returns the address that follows it. */
const char *candidate_receive(const char *bytes, struct candidate *candidate);

#endif
