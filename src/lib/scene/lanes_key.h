/* The rules for "lanes". */
#ifndef LIB_SCENE_LANES_KEY_H
#define LIB_SCENE_LANES_KEY_H

#include "lib/keys/normalize.h"

/* One lane is the default, and so is left out. Two bring defaults of their own. */
normalize_rule lanes_normalize;

/* Refuses what two lanes cannot be combined with, in a scene whose keys are in normal form. */
bool lanes_check(const json_t *scene, struct diag *diag);

#endif
