/* Seeded random numbers that are the same on every machine (SplitMix64). */
#ifndef LIB_BASE_RNG_H
#define LIB_BASE_RNG_H

#include <stdint.h>

struct rng {
    uint64_t state;
};

/* Each `stream` of one seed is a sequence of its own, so tasks need not share a generator. */
struct rng rng_start(uint64_t seed, uint64_t stream);
uint64_t rng_next(struct rng *rng);
int rng_below(struct rng *rng, int count);
int rng_between(struct rng *rng, int least, int most); /* both included */

#endif
