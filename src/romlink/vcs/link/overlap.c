#include "romlink/vcs/link/overlap.h"

#include <string.h>

int overlap_add(struct buffer *table, const uint8_t *run, size_t size)
{
    size_t start = 0, shared = 0;
    for (; start < table->size; start++) {
        size_t length = table->size - start < size ? table->size - start : size;
        if (memcmp(table->data + start, run, length) == 0) {
            shared = length;
            break;
        }
    }
    buffer_add(table, run + shared, size - shared);
    return (int)start;
}
