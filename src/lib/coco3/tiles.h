/* The field without its bodies, on a target that draws pegs and background from tiles. */
#ifndef LIB_COCO3_TILES_H
#define LIB_COCO3_TILES_H

#include "lib/keys/normalize.h"
#include "lib/scene/scene.h"

/* The rule for the scene's "tiles". */
normalize_rule tiles_normalize;

/* Stores the colour code of every pixel of the field, row by row. */
void tiles_paint(const struct scene *scene, uint8_t *codes);

#endif
