/* Searching and hashing bytes that may hold zeros. */
#ifndef LIB_BASE_BYTES_H
#define LIB_BASE_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* Where `wanted` first occurs, or NULL. This is memmem, which some systems lack. */
const uint8_t *bytes_find(const void *bytes, size_t size, const void *wanted, size_t wanted_size);

#define EMPTY_HASH UINT32_C(2166136261)

/* The hash of these bytes after those that gave `hash`. It is FNV-1a, and documents hold it. */
uint32_t bytes_hash(uint32_t hash, const void *bytes, size_t size);

#endif
