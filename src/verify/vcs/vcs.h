/* What the two Atari 2600 recorders share. */
#ifndef VERIFY_VCS_VCS_H
#define VERIFY_VCS_VCS_H

#include "verify/console.h"

enum {
    VCS_RAM_START = 0x80,
    VCS_RAM_BYTES = 128,
    VCS_BANK_BYTES = 4096,
    VCS_BOOT_SECONDS = 2, /* of emulated time, to reach the first VSYNC */
};

/* Chosen here, since neither emulator takes a seed. */
struct power_on {
    int bank, a, x, y;
    uint8_t ram[VCS_RAM_BYTES];
};

struct power_on vcs_power_on(const struct recording *recording);

/* Whether it is the 625-line console, as opposed to the 60 Hz ones. */
bool vcs_has_pal_timing(const struct scene *scene);

extern const struct emulator vcs_mame, vcs_stella;

#endif
