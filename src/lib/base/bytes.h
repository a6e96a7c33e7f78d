/* Searching bytes that may hold zeros. */
#ifndef LIB_BASE_BYTES_H
#define LIB_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* Where `wanted` first occurs, or NULL. This is memmem, which some systems lack. */
const uint8_t *bytes_find(const void *bytes, size_t size, const void *wanted, size_t wanted_size);

#endif
