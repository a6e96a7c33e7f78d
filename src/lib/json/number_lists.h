/*
 * A quick way to read the lists of plain numbers that make up nearly all of a large document.
 * They are cut out of the text, jansson parses what is left, and they are put back.
 */
#ifndef LIB_JSON_NUMBER_LISTS_H
#define LIB_JSON_NUMBER_LISTS_H

#include <jansson.h>

/* As json_loads with JSON_REJECT_DUPLICATES, but NULL says nothing of what is wrong. */
json_t *number_lists_load(const char *text);

/* The character after the JSON string that starts at `quote`, or the text's end. */
const char *json_text_string_end(const char *quote);

#endif
