#include "lib/base/rng.h"
#include "verify/vcs/vcs.h"

enum { PAL_SCANLINES = 312, BANK_BYTES = 4096, BYTE_VALUES = 256 };

/*
 * Lines count from the one that turns VSYNC off. The window is all that Stella shows, less its
 * last row, which the debugger paints grey.
 */
static const struct timing {
    int window_line, window_height, screen_line;
} pal_timing = {32, 273, 48}, ntsc_timing = {23, 227, 37};

bool vcs_has_pal_timing(const struct scene *scene)
{
    return scene->tv->scanlines == PAL_SCANLINES;
}

static struct window window_of(const struct scene *scene)
{
    const struct timing *timing = vcs_has_pal_timing(scene) ? &pal_timing : &ntsc_timing;
    return (struct window){
        .width = scene->target->screen_width,
        .height = timing->window_height,
        .screen = {0, timing->screen_line - timing->window_line},
        .lines_per_row = 2,
        .first_line = timing->window_line,
    };
}

struct power_on vcs_power_on(const struct recording *recording)
{
    struct power_on state = {0};
    if (recording->seed == NO_SEED)
        return state;

    struct rng rng = rng_start((uint64_t)recording->seed, 0);
    state.bank = recording->seed % (int)(recording->rom->size / BANK_BYTES);
    state.a = rng_below(&rng, BYTE_VALUES);
    state.x = rng_below(&rng, BYTE_VALUES);
    state.y = rng_below(&rng, BYTE_VALUES);
    for (int i = 0; i < VCS_RAM_BYTES; i++)
        state.ram[i] = (uint8_t)rng_below(&rng, BYTE_VALUES);
    return state;
}

const struct console vcs_console = {
    .emulators = (const struct emulator *const[]){&vcs_mame, &vcs_stella, NULL},
    .window = window_of,
};
