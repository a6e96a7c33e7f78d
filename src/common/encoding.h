/* Text as editors and shells save it. */
#ifndef COMMON_ENCODING_H
#define COMMON_ENCODING_H

#include "common/buffer.h"
#include "common/diag.h"

/*
 * Appends the text as UTF-8 with LF line ends and no byte-order mark. Bytes that are not text are
 * an error that says what they look like. `file` is for that error; NULL is the input.
 */
bool encoding_decode(const uint8_t *bytes, size_t size, const char *file, struct buffer *text,
                     struct diag *diag);

#endif
