/*
 * JSON text in the project's layout: keys in a fixed order, a list of numbers on one line, and
 * each number in its shortest form. Equal values give equal bytes.
 */
#ifndef LIB_JSON_PRETTY_H
#define LIB_JSON_PRETTY_H

#include <jansson.h>

#include "lib/base/buffer.h"

void pretty_print(const json_t *value, struct buffer *text);

/* The same text, handed to `sink` a piece at a time, so that no memory has to hold it all. */
typedef void pretty_sink(const struct buffer *piece, void *context);
void pretty_print_pieces(const json_t *value, pretty_sink *sink, void *context);

#endif
