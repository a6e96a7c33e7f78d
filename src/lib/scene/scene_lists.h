/* The rules for the scene's lists of named things: bodies, their drops, and cues on those. */
#ifndef LIB_SCENE_SCENE_LISTS_H
#define LIB_SCENE_SCENE_LISTS_H

#include "lib/keys/normalize.h"

/* In this order, since each refers to the one before. */
normalize_rule bodies_normalize, drops_normalize, cues_normalize;

/* The item of `list` that `reference` names or numbers, or -1. */
int list_find(const json_t *list, const json_t *reference);

#endif
