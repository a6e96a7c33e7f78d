/* The document that flows between the stages, as JSON. */
#ifndef LIB_DOC_DOC_H
#define LIB_DOC_DOC_H

#include <jansson.h>

#include "lib/base/buffer.h"
#include "lib/base/diag.h"
#include "lib/show/sections.h"

#define DOC_FORMAT "pegfall/1"

struct doc_source {
    const char *path;                /* NULL: standard input */
    enum stage reader;               /* decides which keys may still be set */
    const struct settings *settings; /* may be NULL */
    json_t *named_files; /* if not NULL, an array that gains the paths that the scene names */
    json_t *given_keys;  /* if not NULL, an object that gains the scene keys that were given */
};

/*
 * Reads a document, a scene or a bare peg map, and returns a document whose scene is in normal
 * form, as is that of each of its parts, or NULL. diag->input_is_scene tells which it was.
 */
json_t *doc_read(const struct doc_source *source, struct diag *diag);

/* The same for bytes that are already in memory. */
json_t *doc_parse(const struct doc_source *source, const void *bytes, size_t size,
                  struct diag *diag);

/* Writes a document, a scene or any other value in the project's layout. */
bool doc_write(const json_t *doc, const char *path, struct diag *diag);

#endif
