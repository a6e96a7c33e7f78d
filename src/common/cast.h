/* The rules for the scene's lists of named things: bodies, their drops, and cues on those. */
#ifndef COMMON_CAST_H
#define COMMON_CAST_H

#include "common/normalize.h"

/* In this order, since each refers to the one before. */
normalize_rule cast_normalize_bodies, cast_normalize_drops, cast_normalize_cues;

/* The item of `list` that `reference` names or numbers, or -1. */
int cast_find(const json_t *list, const json_t *reference);

#endif
