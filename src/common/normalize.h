/*
 * Checks a scene and puts it in the one form that documents hold: every default filled in, every
 * file inlined, keys in a fixed order. Normalizing that form again changes nothing.
 */
#ifndef COMMON_NORMALIZE_H
#define COMMON_NORMALIZE_H

#include <jansson.h>

#include "common/diag.h"
#include "common/target.h"

struct normalizer {
    const char *folder;  /* that paths are relative to */
    json_t *named_files; /* an array that gains each path, even one that cannot be read */
    json_t *scene;       /* the keys that are done so far */
    const struct target *target;
    const struct tv *tv;
    struct diag *diag;
};

/* The rule for one key. Returns the value's normal form, or NULL after an error. */
typedef json_t *normalize_rule(struct normalizer *normalizer, const json_t *value,
                               const struct place *at);

/* Returns the normal form, or NULL. Fill in folder, named_files and diag. */
json_t *scene_normalize(struct normalizer *normalizer, const json_t *scene);

/* The path to open for a file that the scene names, or NULL after an error. It is borrowed. */
const char *normalizer_path(struct normalizer *normalizer, const json_t *value,
                            const struct place *at);

#endif
