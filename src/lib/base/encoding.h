/* Text as editors and shells save it. */
#ifndef LIB_BASE_ENCODING_H
#define LIB_BASE_ENCODING_H

#include "lib/base/buffer.h"
#include "lib/base/diag.h"

/*
 * Turns a file's bytes into UTF-8 with LF line ends and no byte-order mark. Bytes that are not
 * text are an error that says what they look like. `file` is for messages; NULL is the input.
 */
bool encoding_decode(struct buffer *text, const char *file, struct diag *diag);

/* The length of the UTF-8 character that starts the `size` bytes, or 0 if they start none. */
int encoding_character_size(const uint8_t *bytes, size_t size);

/* Both count from 1, the column in characters. */
struct position {
    int line, column;
};

struct position encoding_position(const struct buffer *text, size_t offset);

#endif
