/* A drop that has been tried, and how it travels from a worker to the search. */
#ifndef SEARCH_CANDIDATE_H
#define SEARCH_CANDIDATE_H

#include "lib/base/rng.h"
#include "search/judge.h"
#include "search/sketch.h"

/* A drop in thousandths, so that the scene will hold exactly what was tried. */
struct toss {
    int body;
    int x, y, angle, vx, vy, spin;
};

struct drop toss_to_drop(const struct toss *toss);

struct candidate {
    struct toss toss;
    enum verdict verdict;
    int work; /* frames simulated */
    /* The rest is for a good one. */
    struct sketch sketch;
    struct segment segment;
    int guess; /* at its bytes */
    int bytes; /* that it adds to the cartridge; 0 until it is packed */
};

/* What trying a drop needs. */
struct range {
    const struct show *show;
    struct standards standards;
    struct simulator *simulator;
};

/* From just above the field, gently, in round numbers. */
struct toss toss_at_random(const struct range *range, int body, struct rng *rng);

/* Nearly the same: its fall parts from the old one at the first bounce, or only at a late one. */
struct toss toss_nudged(struct toss toss, struct rng *rng);

/* Simulates and judges it. A good one gets a rough segment. The caller frees both. */
struct candidate candidate_try(const struct range *range, struct toss toss, struct fall *fall);

/* Replaces the rough segment with the one that quantize will make. */
void candidate_pack(struct candidate *candidate, const struct range *range,
                    const struct fall *fall);

void candidate_send(const struct candidate *candidate, struct buffer *buffer);
/* Returns the bytes after it. */
const char *candidate_receive(const char *bytes, struct candidate *candidate);

#endif
