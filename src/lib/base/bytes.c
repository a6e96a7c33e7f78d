#include "lib/base/bytes.h"

#include <string.h>

const uint8_t *bytes_find(const void *bytes, size_t size, const void *wanted, size_t wanted_size)
{
    if (wanted_size == 0 || wanted_size > size)
        return wanted_size ? NULL : bytes;
    const uint8_t *at = bytes, *end = at + (size - wanted_size) + 1;
    for (; (at = memchr(at, *(const uint8_t *)wanted, (size_t)(end - at))); at++)
        if (memcmp(at, wanted, wanted_size) == 0)
            return at;
    return NULL;
}

uint32_t bytes_hash(uint32_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 16777619u;
    return hash;
}
