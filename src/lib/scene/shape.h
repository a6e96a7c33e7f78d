/* A body's outline, as the scene gives it. Lengths are in hundredths of a pixel. */
#ifndef LIB_SCENE_SHAPE_H
#define LIB_SCENE_SHAPE_H

#include <jansson.h>

#include "lib/art/art.h"
#include "lib/keys/normalize.h"
#include "lib/scene/shape_polygon.h"

enum shape_kind { SHAPE_BOX, SHAPE_CIRCLE, SHAPE_POLYGON, SHAPE_ART };

struct shape {
    enum shape_kind kind;
    int width, height;      /* at angle 0 */
    struct polygon outline; /* of a box or a polygon: clockwise about its centre of mass */
    struct art art;
};

/* Checks "shape" and "size" of `given` and sets their normal forms in `body`. */
bool shape_normalize(struct normalizer *normalizer, const json_t *given, json_t *body,
                     const struct place *at);

/* From a body in normal form. */
void shape_read(const json_t *body, struct shape *shape);
void shape_free(struct shape *shape);

/* Scales any shape but art so that its longer side is `size`. False if too little is left. */
bool shape_resize(struct shape *shape, int size);

/* How many times in a turn the art looks the same: 1, 2 or 4. */
int shape_art_symmetry(const struct art *art);

/*
 * The point, from its top left, that art turns about. It is the centre of mass, moved to where
 * quarter turns keep pixels on the grid, and further if only that keeps the art within `cell`.
 */
struct xy shape_art_centre(const struct art *art, int cell);

/* Whether it is sure to leave the cell at one of its angles. rotframes judges the close cases. */
bool shape_art_is_too_large(const struct art *art, int cell, bool turns_freely);

/* Reports that the art leaves its cell, and how large it may be. Returns false. */
bool shape_art_refuse(const struct art *art, int cell, const struct place *at, struct diag *diag);

#endif
