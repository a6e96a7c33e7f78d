/* The scene's "search", and the keys that filling a cartridge implies. */
#ifndef LIB_SCENE_SEARCH_KEYS_H
#define LIB_SCENE_SEARCH_KEYS_H

#include "lib/keys/normalize.h"

normalize_rule search_normalize;

/* The most drops that search may give a scene whose "search" is in normal form. */
int search_most_drops(const json_t *scene);

/*
 * The keys, as a new object, that tell the later stages how a filled cartridge saves its bytes.
 * It is empty unless search.count is "fill".
 */
json_t *search_fill_keys(const json_t *scene);

/* Gives a scene in normal form those of search_fill_keys that it leaves out or sets to "auto". */
void search_imply_fill_keys(json_t *scene);

/* For a scene that people will edit: takes out seconds that the user did not choose. */
void search_omit_defaults(json_t *scene);

#endif
