/* The sections of a document as JSON: which it holds, and how a stage replaces one. */
#ifndef LIB_SHOW_SECTIONS_H
#define LIB_SHOW_SECTIONS_H

#include <jansson.h>

#include "lib/keys/stage.h"

/* The sections that it holds, as a set of enum section. */
unsigned doc_sections(const json_t *doc);

/* Takes over `value`, and drops the sections that were made from the old one. */
void doc_set_section(json_t *doc, enum section section, json_t *value);

/* Takes over `drops`, which are in normal form, and drops the falls and all that follows them. */
void doc_set_drops(json_t *doc, json_t *drops);

#endif
