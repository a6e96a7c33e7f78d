/* What the studio's worker tells the page: one line of JSON, with a "kind", for each reply. */
#ifndef PEGFALL_STUDIO_REPLIES_H
#define PEGFALL_STUDIO_REPLIES_H

#include <jansson.h>

#include "lib/base/diag.h"

/* Takes over `fields`, an object. */
void reply_send(const char *kind, json_t *fields);

/* Makes the diag's errors, warnings and progress into replies. */
void reply_with_diagnostics(struct diag *diag);

#endif
