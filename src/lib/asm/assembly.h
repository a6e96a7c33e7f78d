/* What an assembler takes and gives, for any processor. It reads no files: sources come as text. */
#ifndef LIB_ASM_ASSEMBLY_H
#define LIB_ASM_ASSEMBLY_H

#include <jansson.h>

#include "lib/base/buffer.h"
#include "lib/base/diag.h"

struct asm_file {
    const char *name;
    const void *data;
    size_t size;
};

struct asm_symbol {
    const char *name;
    int value;
};

struct asm_input {
    const struct asm_file *files; /* the first is assembled; it may include the others by name */
    int file_count;
    const struct asm_symbol *symbols; /* defined before the first line */
    int symbol_count;
};

/* A line that gave bytes. */
struct asm_statement {
    int address, size;       /* the address is where it is stored, even if it runs elsewhere */
    int offset;              /* of its bytes in assembly.bytes */
    int cycles, most_cycles; /* as in struct m6809_code; 0 for data, and on the 6502 */
    int line;                /* of its file; for a macro's statements, the line that used it */
};

struct assembly {
    struct buffer bytes; /* in source order, end to end: org and rmb add none */
    struct asm_statement *statements;
    int statement_count;
    json_t *symbols; /* an object: each global symbol's value */
};

struct asm_error {
    const char *file;
    int line; /* 0: the whole file */
    char message[256];
};

void assembly_free(struct assembly *assembly);

enum { ASM_UNDEFINED = INT32_MIN };
int assembly_symbol(const struct assembly *assembly, const char *name); /* or ASM_UNDEFINED */

/*
 * The cycles of the instructions from one label up to another, each run once and no long
 * conditional branch taken. ASM_UNDEFINED if a label is missing.
 */
int assembly_cycles(const struct assembly *assembly, const char *from, const char *until);

/* Copies what was assembled at addresses first..first+size-1 to `image`, and leaves the gaps. */
void assembly_place(const struct assembly *assembly, int first, int size, uint8_t *image);

#endif
