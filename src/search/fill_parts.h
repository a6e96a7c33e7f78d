/* Shares a cartridge's free room among the parts whose search.count is "fill". */
#ifndef SEARCH_FILL_PARTS_H
#define SEARCH_FILL_PARTS_H

#include <jansson.h>

#include "lib/base/diag.h"

/* The same as search_add_drops, unless the scene lists drops already. */
bool search_missing_drops(json_t *doc, int jobs, struct diag *diag);

bool part_asks_to_fill(const json_t *part);

/*
 * Gives each such part that lists no drops a new fall for every launch, or as many as fit, and
 * records that count. The other parts get their drops too, since their size decides the room.
 */
bool search_fill_parts(json_t *doc, int jobs, struct diag *diag);

#endif
