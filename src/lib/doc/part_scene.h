/* A part's whole scene: its own keys, the outer ones as defaults, and the cartridge's. */
#ifndef LIB_DOC_PART_SCENE_H
#define LIB_DOC_PART_SCENE_H

#include "lib/keys/normalize.h"

bool key_is_the_cartridges(const char *key, size_t length);

/* Those keys of the outer scene, in normal form, or NULL after an error. */
json_t *cartridge_keys_normalize(struct normalizer *normalizer, const json_t *outer);

void part_scene_forget_length(json_t *part);

/* Adds the outer keys that the part does not give. */
void part_scene_inherit(json_t *part, json_t *outer);

/* Sets the cartridge's keys, with a warning where the part's own differ, and its place in time. */
void part_scene_bind(struct normalizer *normalizer, json_t *part, json_t *cartridge, int start);

/* Gives a part an exact length if it has none, so that each knows its start before any search. */
bool part_scene_fix_length(struct normalizer *normalizer, json_t *part);

#endif
