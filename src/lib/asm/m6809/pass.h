/*
 * One pass of the assembler over its source: what the assembler's own files share.
 *
 * Passes repeat until no symbol moves. An error does not stop one, since a later pass may know
 * better; only the last pass's first error is reported.
 */
#ifndef M6809_PASS_H
#define M6809_PASS_H

#include "lib/asm/m6809/assembler.h"
#include "lib/asm/m6809/encoder.h"

enum { ASM_ADDRESS_LIMIT = 0x10000 };

struct pass {
    const struct asm_input *input;
    struct assembly output;
    int statement_capacity;
    json_t *earlier;   /* the symbols of the pass before */
    json_t *variables; /* the symbols that `set` defined */
    json_t *macros;
    int address, direct_page;
    int scope, scope_count; /* of local symbols */
    int depth;              /* of includes and macros */
    int lines_read;
    const char *file;
    int line;
    bool ended, failed;
    const char *error_file;
    int error_line;
    char error[256];
};

/* The fields of a line; a missing one is empty. The operand runs to the end of the line. */
struct fields {
    const char *label, *operation, *operand;
};

/* Returns false. */
bool pass_error(struct pass *pass, const char *format, ...) DIAG_FORMAT(2);
void pass_emit(struct pass *pass, const void *bytes, int size, int cycles, int most_cycles);
void pass_advance(struct pass *pass, int size);
void pass_read_file(struct pass *pass, const struct asm_file *file);

/* expression.c. Those that take a cursor move it past what they read. */
size_t symbol_length(const char *text);
void symbol_define(struct pass *pass, const char *name, int value, bool variable);
bool symbol_is_defined(const struct pass *pass, const char *text);
bool text_accept(const char **cursor, const char *expected);
bool operand_ends(const char *text);
void operand_finish(struct pass *pass, const char *rest);
int expression_read(struct pass *pass, const char **cursor);
int expression_read_all(struct pass *pass, const char *operand);

/* These return false if the operation is none of theirs. */
bool instruction_assemble(struct pass *pass, const struct fields *fields);
bool directive_assemble(struct pass *pass, const struct fields *fields);

#endif
