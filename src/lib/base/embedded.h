/* The .asm, .lua and .txt files under src/, which the build puts into the programs. */
#ifndef LIB_BASE_EMBEDDED_H
#define LIB_BASE_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *path; /* from src/; NULL ends the list */
    const char *text;
};

extern const struct embedded_file embedded_files[];

/* NULL if there is no such file. */
const char *embedded_text(const char *path);

#endif
