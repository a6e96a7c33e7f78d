/* What doc_read does to a document without parts, and to each part of one that has them. */
#ifndef LIB_DOC_DOC_SETTLE_H
#define LIB_DOC_DOC_SETTLE_H

#include "lib/doc/doc.h"
#include "lib/keys/normalize.h"

/* Whether this release knows its "format" and all that it "requires". */
bool doc_check_format(const json_t *doc, struct diag *diag);

/* Applies the settings, puts the scene in normal form, and holds the sections to it. */
bool doc_settle(json_t *doc, const struct doc_source *source, struct normalizer *normalizer);

#endif
