/* A body's outline, as the scene gives it. Lengths are in hundredths of a pixel. */
#ifndef COMMON_SHAPE_H
#define COMMON_SHAPE_H

#include <jansson.h>

#include "common/normalize.h"

enum shape_kind { SHAPE_BOX, SHAPE_CIRCLE };

struct shape {
    enum shape_kind kind;
    int width, height;
};

/* Checks "shape" and "size" of `given` and sets their normal forms in `body`. */
bool shape_normalize(struct normalizer *normalizer, const json_t *given, json_t *body,
                     const struct place *at);

/* From a body in normal form. */
void shape_read(const json_t *body, struct shape *shape);
void shape_free(struct shape *shape);

#endif
