#include "lib/base/rng.h"

static uint64_t mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

uint64_t rng_next(struct rng *rng)
{
    rng->state += UINT64_C(0x9E3779B97F4A7C15);
    return mix(rng->state);
}

struct rng rng_start(uint64_t seed, uint64_t stream)
{
    struct rng rng = {seed};
    return (struct rng){mix(rng_next(&rng) + stream)};
}

int rng_below(struct rng *rng, int count)
{
    return (int)(((rng_next(rng) >> 32) * (uint64_t)count) >> 32);
}

int rng_between(struct rng *rng, int least, int most)
{
    return least + rng_below(rng, most - least + 1);
}
