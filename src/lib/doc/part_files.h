/* Parts that a scene names by their paths. */
#ifndef LIB_DOC_PART_FILES_H
#define LIB_DOC_PART_FILES_H

#include "lib/keys/normalize.h"

/*
 * The scene in the file that `path` names, or NULL after an error. A peg map or a picture stands
 * for a scene of those pegs. The paths within it then start from the normalizer's folder.
 */
json_t *part_file_read(struct normalizer *normalizer, const json_t *path);

#endif
