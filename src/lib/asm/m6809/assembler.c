/* LWASM's syntax. */
#include "lib/asm/m6809/assembler.h"

#include <string.h>

#include "lib/asm/m6809/statements.h"

static bool is_local(const char *name, size_t length)
{
    return memchr(name, '@', length) || memchr(name, '?', length);
}

static const char *macro_defined(const struct fields *fields)
{
    return operation_is(fields, "macro") ? fields->label : NULL;
}

static bool assemble_statement(struct pass *pass, const struct fields *fields)
{
    return instruction_assemble(pass, fields) || directive_assemble(pass, fields);
}

static const struct infix infixes[] = {
    {"&&", 1}, {"||", 1}, {"&", 2}, {"|", 2}, {"^", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4},
    {"<", 4},  {">", 4},  {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6},  {"%", 6},  {0},
};

static const struct dialect lwasm = {
    .parameter = "\\1",
    .comment_starts = "*;",
    .blank_line_ends_scope = true,
    .brackets = "()",
    .prefixes = "-+~",
    .infixes = infixes,
    .is_local = is_local,
    .macro_defined = macro_defined,
    .assemble_statement = assemble_statement,
};

static void drop_local_symbols(json_t *symbols)
{
    const char *key;
    json_t *value;
    void *next;

    json_object_foreach_safe (symbols, next, key, value) {
        if (strchr(key, ' '))
            json_object_del(symbols, key);
    }
}

bool assemble(const struct asm_input *input, struct assembly *assembly, struct diag *diag)
{
    struct asm_error error;
    if (passes_run(&(const struct pass){.dialect = &lwasm, .input = input}, assembly, &error)) {
        drop_local_symbols(assembly->symbols);
        return true;
    }
    diag_error_in(diag, error.file, error.line, error.line > 0, "%s", error.message);
    return error.line == 0 &&
           diag_hint(diag, "force the size of operands that refer forward, with < or >");
}
