#include "romlink/vcs/link/overlap.h"

#include <string.h>

#include "lib/base/bytes.h"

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

int overlap_find_table(const struct linkage *linkage, int first, const uint8_t *run, size_t size)
{
    int table = first;
    for (; table < linkage->table_count; table++) {
        const struct buffer *bytes = &linkage->tables[table].bytes;
        if (bytes_find(buffer_text(bytes), bytes->size, run, size))
            break;
    }
    return table;
}
