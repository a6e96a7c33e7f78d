/* A peg map that is drawn as a picture. */
#ifndef LIB_PEGS_PEG_PICTURE_H
#define LIB_PEGS_PEG_PICTURE_H

#include "lib/keys/normalize.h"

bool peg_picture_is_named(const char *path);

/* Its rows as the lines of a map, or NULL after an error. Their colours become the default ones. */
json_t *peg_picture_read(struct normalizer *normalizer, const char *path);

#endif
