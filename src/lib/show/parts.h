/*
 * A production is a document with "parts": ordinary documents, which play one after another. Its
 * own scene holds only the keys of the cartridge.
 */
#ifndef LIB_SHOW_PARTS_H
#define LIB_SHOW_PARTS_H

#include <jansson.h>

#include "lib/base/diag.h"

enum { MAX_PARTS = 32, ALL_PARTS = -1 };

/* The list, or NULL for an ordinary document. */
static inline json_t *doc_parts(const json_t *doc)
{
    return json_object_get(doc, "parts");
}

/* Calls `step` for each part, whose messages then name it, or for an ordinary document itself. */
typedef bool part_step(json_t *part, void *context, struct diag *diag);
bool doc_each_part(json_t *doc, part_step *step, void *context, struct diag *diag);

/* Borrows the part that --part names, or returns NULL. Messages name it from then on. */
json_t *doc_find_part(json_t *doc, int index, struct diag *diag);

#endif
