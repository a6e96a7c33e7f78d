/* The half of doc_read that reads a scene or a document with "parts". */
#ifndef LIB_DOC_PARTS_READ_H
#define LIB_DOC_PARTS_READ_H

#include "lib/doc/doc.h"
#include "lib/keys/normalize.h"

bool parts_are_given(const json_t *doc, const struct doc_source *source);

/* Makes each part an ordinary document in normal form, and leaves the cartridge's keys outside. */
bool parts_read(json_t *doc, const struct doc_source *source, struct normalizer *normalizer);

#endif
