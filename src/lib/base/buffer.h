/* A growing run of bytes. Start from {0}. A NUL follows the data, so text is a C string. */
#ifndef LIB_BASE_BUFFER_H
#define LIB_BASE_BUFFER_H

#include <stddef.h>
#include <stdint.h>

struct buffer {
    uint8_t *data;
    size_t size, capacity;
};

void buffer_add(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add_byte(struct buffer *buffer, int byte); /* its low eight bits */
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_format(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Where up to `size` more bytes may be put. Add those to its size; the next add restores the NUL.
 */
void *buffer_room(struct buffer *buffer, size_t size);
const char *buffer_text(const struct buffer *buffer);
void buffer_free(struct buffer *buffer);

#endif
