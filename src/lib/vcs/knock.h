/*
 * The 2600's sound of a hit: a knock that falls in pitch as it fades, or for a hit between two
 * bodies a higher click. The linker and preview share these rules.
 */
#ifndef LIB_VCS_KNOCK_H
#define LIB_VCS_KNOCK_H

#include "lib/show/show.h"

enum {
    KNOCK_WAVEFORM = 12,
    CLICK_WAVEFORM = 4,
    KNOCK_TOP_VOLUME = 15,
    KNOCK_TOP_PITCH = 6, /* AUDF at that volume; it rises by one for each step less */
    KNOCK_FADE = 4,      /* of volume, each frame */
};

/* The channel that it borrows from the song. */
int knock_channel(const struct scene *scene);

/* Whether a segment that the script plays has a hit on a body. */
bool knock_has_clicks(const struct show *show);

/* From 1 to 7. With clicks, hits on bodies take the odd values and the others the even. */
int knock_loudness(const struct hit *hit, bool has_clicks);

#endif
