/*
 * JSON text in the project's layout: keys in a fixed order, a list of numbers on one line, and
 * each number in its shortest form. Equal values give equal bytes.
 */
#ifndef COMMON_LAYOUT_H
#define COMMON_LAYOUT_H

#include <jansson.h>

#include "common/buffer.h"

void layout_json(const json_t *value, struct buffer *text);

#endif
