/* The names in a document's "requires": what a stage must know in order to play it. */
#ifndef LIB_DOC_FEATURES_H
#define LIB_DOC_FEATURES_H

#include <jansson.h>

#include "lib/base/diag.h"

/* The list for a scene in normal form, or NULL if it needs none. */
json_t *features_required(const json_t *scene);

/* Refuses a list that has a name which this release does not know. */
bool features_check(const json_t *names, struct diag *diag);

#endif
