/*
 * Finds drops that are worth watching, pack small and can follow each other closely.
 *
 * The result depends on the scene alone, never on `jobs`. After a failure `doc` is unchanged.
 * Nothing here prints or exits.
 */
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include <jansson.h>

#include "lib/base/diag.h"

/* Tops the scene's drops up to search.count, or until the cartridge is full. */
bool search_add_drops(json_t *doc, int jobs, struct diag *diag);

/* Gives the named drop another fall. Its name, body, colours and place in the list stay. */
bool search_replace_drop(json_t *doc, const char *name, int jobs, struct diag *diag);

/*
 * Moves each listed drop that does not leave the field, or misses its "exit", by as little as
 * cures that. Each move is reported as a warning.
 */
bool search_mend_drops(json_t *doc, struct diag *diag);

#endif
