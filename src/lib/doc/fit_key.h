/*
 * The "fit" of a scene whose drops search is yet to find. It decides the exact frames, on which
 * cues, groups and a full cartridge depend. So it is written into the scene, and listed drops
 * never get one by themselves.
 */
#ifndef LIB_DOC_FIT_KEY_H
#define LIB_DOC_FIT_KEY_H

#include <jansson.h>
#include <stdbool.h>

/* For a scene in normal form. `decided_keys` may be NULL. */
void imply_fit(json_t *scene, bool is_part, json_t *decided_keys);

#endif
