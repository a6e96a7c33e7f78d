/* Peg maps: from the text that people draw to full rows of "#", "+" and ".". */
#ifndef LIB_PEGS_PEGMAP_H
#define LIB_PEGS_PEGMAP_H

#include "lib/keys/normalize.h"

/* The rule for "pegs": a path or a list of rows. The target, tv, playfield and text come first. */
normalize_rule pegmap_normalize;

/* The lines of a map's text, as a list of rows for pegmap_normalize. */
json_t *pegmap_split(const char *text);

/* Whether the text is a line of words with no row after it. */
bool pegmap_is_only_a_title(const char *text);

/* Of a scene in normal form. */
bool pegmap_has_scenery(const json_t *scene);

#endif
