/*
 * One pass of an assembler over its source: what the files of both assemblers share.
 *
 * Passes repeat until no symbol moves. An error does not stop one, since a later pass may know
 * better; only the last pass's first error is reported.
 */
#ifndef LIB_ASM_PASS_H
#define LIB_ASM_PASS_H

#include "lib/asm/assembly.h"

#define ASM_BLANKS " \t\r"

enum { ASM_ADDRESS_LIMIT = 0x10000 };

struct pass {
    const struct dialect *dialect;
    const struct asm_input *input;
    const json_t *imports; /* NULL, or symbols that are defined but stay out of the output */
    struct assembly output;
    int statement_capacity;
    json_t *earlier;   /* the symbols of the pass before */
    json_t *variables; /* the symbols that `set` defined */
    json_t *macros;
    int address;            /* at which the next byte runs */
    int relocation;         /* from there to where it is stored */
    int direct_page;        /* the 6809's */
    struct buffer echo;     /* dasm's latest ECHO, which ERR makes the error */
    int scope, scope_count; /* of local symbols */
    int depth;              /* of includes and macros */
    int lines_read;
    const char *file;
    int line;
    bool met_unknown; /* an expression has read a symbol that has no value yet */
    bool ended, failed;
    struct asm_error error;
};

/* The fields of a line; a missing one is empty. The operand runs to the end of the line. */
struct fields {
    const char *label, *operation, *operand;
};

struct infix {
    const char *spelling;
    int binding; /* higher is tighter */
};

/* How one assembler's syntax differs from the other's. */
struct dialect {
    const char *comment_starts; /* characters that make a whole line a comment */
    const char *parameter;      /* how a macro names its first argument */
    bool operands_hold_blanks, dot_is_address, blank_line_ends_scope;
    const char *brackets; /* in pairs */
    const char *prefixes; /* some of - + ~ ! < > */
    /* Where one spelling starts another, the longer comes first. A NULL spelling ends them. */
    const struct infix *infixes;
    bool (*is_local)(const char *name, size_t length);
    /* If the line starts a macro's definition, text that starts with its name. Else NULL. */
    const char *(*macro_defined)(const struct fields *fields);
    /* False if the operation is no instruction or directive. */
    bool (*assemble_statement)(struct pass *pass, const struct fields *fields);
};

/*
 * assembly.c. `start` gives the dialect and the input, and may give imports and earlier symbols.
 * A failure leaves `assembly` empty. A local symbol's key has a space and its scope.
 */
bool passes_run(const struct pass *start, struct assembly *assembly, struct asm_error *error);
/* pass.c. Returns false. */
bool pass_error(struct pass *pass, const char *format, ...) DIAG_FORMAT(2);
void pass_emit(struct pass *pass, const void *bytes, int size, int cycles, int most_cycles);
void pass_advance(struct pass *pass, int size);

/* source.c. `operation` is in lower case. */
void pass_read_file(struct pass *pass, const struct asm_file *file);
bool operation_is(const struct fields *fields, const char *operation);

/* expression.c. Those that take a cursor move it past what they read. */
size_t symbol_length(const char *text);
void symbol_define(struct pass *pass, const char *name, int value, bool variable);
bool symbol_is_defined(struct pass *pass, const char *text);
bool text_accept(const char **cursor, const char *expected);
bool operand_ends(const char *text);
void operand_finish(struct pass *pass, const char *rest);
int expression_read(struct pass *pass, const char **cursor);
int expression_read_within(struct pass *pass, const char **cursor, int least, int most);
int expression_read_all(struct pass *pass, const char *operand);

#endif
