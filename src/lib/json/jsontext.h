/* JSON as people write it: comments and trailing commas are accepted, duplicate keys are not. */
#ifndef LIB_JSON_JSONTEXT_H
#define LIB_JSON_JSONTEXT_H

#include <jansson.h>

#include "lib/base/buffer.h"
#include "lib/base/diag.h"
#include "lib/json/cut_tables.h"

/* Whether the text is meant as JSON, rather than as a peg map. */
bool jsontext_is_json(const char *text);

/* Parses decoded text, which it alters. `file` is for errors; NULL is the input. */
json_t *jsontext_parse(struct buffer *text, const char *file, struct diag *diag);

/* The same, but tables of numbers stay packed (number_table.h) at the places that pass the test. */
json_t *jsontext_parse_packed(struct buffer *text, const char *file, table_place_test *stays_packed,
                              struct diag *diag);

#endif
