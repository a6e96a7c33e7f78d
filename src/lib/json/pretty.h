/*
 * JSON text in the project's layout: keys in a fixed order, a list of numbers on one line, and
 * each number in its shortest form. Equal values give equal bytes.
 */
#ifndef LIB_JSON_PRETTY_H
#define LIB_JSON_PRETTY_H

#include <jansson.h>

#include "lib/base/buffer.h"

void pretty_print(const json_t *value, struct buffer *text);

#endif
