#include "lib/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

enum { LARGE_BLOCK = 16 << 20 };

void *buffer_room(struct buffer *buffer, size_t size)
{
    if (buffer->size + size >= buffer->capacity) {
        /* Large blocks grow without being copied, and spare room counts against a memory cap. */
        size_t needed = buffer->size + size;
        buffer->capacity = needed + (needed < LARGE_BLOCK ? needed / 2 : needed / 8) + 64;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    return buffer->data + buffer->size;
}

/* Makes the buffer `size` bytes longer, and returns where they start. */
static uint8_t *extend(struct buffer *buffer, size_t size)
{
    buffer_room(buffer, size);
    buffer->size += size;
    buffer->data[buffer->size] = 0;
    return buffer->data + buffer->size - size;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *end = extend(buffer, size);
    if (size)
        memcpy(end, bytes, size);
}

void buffer_add_byte(struct buffer *buffer, int byte)
{
    *extend(buffer, 1) = (uint8_t)byte;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf((char *)extend(buffer, length), length + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->size ? (const char *)buffer->data : "";
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
