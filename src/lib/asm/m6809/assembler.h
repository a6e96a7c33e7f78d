/*
 * A 6809 assembler for a subset of LWASM's syntax. It reads no files: sources come as text.
 *
 * Lines        [label[:]] [operation [operand]] [comment]. A label starts in the first column. An
 *              operand ends at a space. A line that starts with * or ; is a comment.
 * Symbols      Case counts. One that holds @ or ? is local: to the lines between two blank lines,
 *              or to one use of a macro.
 * Expressions  12 $0C %1100 'c * ( ), unary - + ~, and from tightest to loosest:
 *              * / %   + -   < <= > >=   == !=   & | ^   && ||
 * Sizes        The shortest form is chosen, for forward references too. < forces direct or an
 *              8-bit offset, << a 5-bit offset, and > extended or a 16-bit offset.
 * Directives   equ set org setdp rmb fcb fdb fcc fcn zmb fill align include includebin error end
 *              if ifne ifeq ifgt ifge iflt ifle ifdef ifndef else endc, macro endm (\1 to \9)
 */
#ifndef M6809_ASSEMBLER_H
#define M6809_ASSEMBLER_H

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
    int address, size;
    int offset;              /* of its bytes in assembly.bytes */
    int cycles, most_cycles; /* as in struct m6809_code; 0 for data */
};

struct assembly {
    struct buffer bytes; /* in source order, end to end: org and rmb add none */
    struct asm_statement *statements;
    int statement_count;
    json_t *symbols; /* an object: each global symbol's value */
};

/* On failure `diag` has the first error, with its file and line, and `assembly` is left empty. */
bool assemble(const struct asm_input *input, struct assembly *assembly, struct diag *diag);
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
