/* Whether a scene's keys ask for effects, which take some of a kernel's room. */
#ifndef LIB_TARGET_EFFECT_KEYS_H
#define LIB_TARGET_EFFECT_KEYS_H

#include <jansson.h>
#include <stdbool.h>

/* Whether the scene has "effects", or a "transition" that is more than a cut. */
bool effects_are_used(const json_t *scene);

#endif
