/*
 * Allocation that never returns NULL.
 *
 * Inputs are bounded (bounds.h), so memory runs out only on a starved machine. Then the handler
 * that the program installed takes over and does not return; the default aborts.
 */
#ifndef LIB_BASE_MEMORY_H
#define LIB_BASE_MEMORY_H

#include <stddef.h>

void memory_on_exhaustion(void (*handler)(void));

/* Zeroed. Release any of these with free(). */
void *memory_new(size_t count, size_t size);
void *memory_resize(void *block, size_t count, size_t size);
void *memory_copy(const void *block, size_t count, size_t size);
char *memory_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define NEW_ARRAY(type, count) ((type *)memory_new((size_t)(count), sizeof(type)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#endif
