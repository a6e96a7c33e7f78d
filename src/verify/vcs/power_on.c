/* The console that both recorders switch on: its timing, and the state that a seed gives it. */
#include "lib/base/rng.h"
#include "verify/vcs/vcs.h"

enum { PAL_SCANLINES = 312, BYTE_VALUES = 256 };

bool vcs_has_pal_timing(const struct scene *scene)
{
    return scene->tv->scanlines == PAL_SCANLINES;
}

struct power_on vcs_power_on(const struct recording *recording)
{
    struct power_on state = {0};
    if (recording->seed == NO_SEED)
        return state;

    struct rng rng = rng_start((uint64_t)recording->seed, 0);
    state.bank = recording->seed % (int)(recording->rom->size / VCS_BANK_BYTES);
    state.a = rng_below(&rng, BYTE_VALUES);
    state.x = rng_below(&rng, BYTE_VALUES);
    state.y = rng_below(&rng, BYTE_VALUES);
    for (int i = 0; i < VCS_RAM_BYTES; i++)
        state.ram[i] = (uint8_t)rng_below(&rng, BYTE_VALUES);
    return state;
}
