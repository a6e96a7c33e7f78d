/*
 * Effects on the CoCo 3, which change the palette and never the pixels. So whatever has one colour
 * changes together, even a body that shares it with the pegs.
 */
#ifndef LIB_EFFECTS_PALETTE_EFFECTS_H
#define LIB_EFFECTS_PALETTE_EFFECTS_H

#include "lib/effects/effects.h"

enum { GIME_CODES = 64 };

/* What each code of the scene's own picture is shown as. */
void palette_effects_map(const struct effects *effects, const struct color_state *state,
                         uint8_t map[GIME_CODES]);

#endif
