/*
 * Notices a scene key that changes after a stage has used it, by --set or by an edit.
 *
 * A document carries "digests": a checksum of each thing in its scene that a stage uses.
 */
#ifndef LIB_DOC_DIGESTS_H
#define LIB_DOC_DIGESTS_H

#include <jansson.h>
#include <stdbool.h>

#include "lib/keys/stage.h"

/* Of a scene in normal form. */
json_t *digests_of(const json_t *scene);

struct stale_key {
    const char *key;    /* of the scene */
    const char *member; /* of that list's items, or NULL */
    enum stage user;
};

/*
 * Finds the first thing in the scene that differs from `before`, and that a stage before `reader`
 * has used for one of the document's `sections`.
 */
bool digests_find_stale(const json_t *before, const json_t *scene, unsigned sections,
                        enum stage reader, struct stale_key *stale);

/* The list in which an exchange of names would have made this key stale as well, or NULL. */
const char *digests_list_named_by(const json_t *scene, const struct stale_key *stale);

#endif
