/* dasm's syntax and directives. */
#include "lib/asm/m6502/dasm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/asm/m6502/mnemonics.h"
#include "lib/base/memory.h"

static int read_byte(struct pass *pass, const char **cursor)
{
    return expression_read_within(pass, cursor, INT8_MIN, UINT8_MAX);
}

static int read_address(struct pass *pass, const char **cursor)
{
    return expression_read_within(pass, cursor, 0, UINT16_MAX);
}

/* The operand may go on with a comma and the byte. */
static void add_filling(struct pass *pass, const char **cursor, int count, struct buffer *data)
{
    int byte = text_accept(cursor, ",") ? read_byte(pass, cursor) : 0;
    while (count-- > 0)
        buffer_add_byte(data, byte);
}

static void add_text(struct pass *pass, const char **cursor, struct buffer *text)
{
    size_t length = strcspn(*cursor, "\"");
    buffer_add(text, *cursor, length);
    *cursor += length;
    if (!text_accept(cursor, "\""))
        pass_error(pass, "the text has no closing quote");
}

/* Each directive reads its operand, and appends what it gives to `data`. */
#define DIRECTIVE(name)                                                                            \
    static void name(struct pass *pass, const char **cursor __attribute__((unused)),               \
                     struct buffer *data __attribute__((unused)))

/* Under RORG, as in dasm, it moves only the place where bytes are stored. */
DIRECTIVE(set_origin)
{
    int origin = read_address(pass, cursor);
    if (pass->relocation)
        pass->relocation = origin - pass->address;
    else
        pass->address = origin;
}

DIRECTIVE(relocate)
{
    int stored = pass->address + pass->relocation;
    pass->address = read_address(pass, cursor);
    pass->relocation = stored - pass->address;
}

DIRECTIVE(end_relocation)
{
    pass->address += pass->relocation;
    pass->relocation = 0;
}

DIRECTIVE(align)
{
    int unit = expression_read_within(pass, cursor, 1, ASM_ADDRESS_LIMIT);
    add_filling(pass, cursor, (unit - pass->address % unit) % unit, data);
}

DIRECTIVE(fill)
{
    add_filling(pass, cursor, read_address(pass, cursor), data);
}

DIRECTIVE(form_bytes)
{
    do {
        *cursor += strspn(*cursor, ASM_BLANKS);
        if (text_accept(cursor, "\""))
            add_text(pass, cursor, data);
        else
            buffer_add_byte(data, read_byte(pass, cursor));
    } while (text_accept(cursor, ","));
}

DIRECTIVE(form_words)
{
    do {
        unsigned word = (unsigned)expression_read_within(pass, cursor, INT16_MIN, UINT16_MAX);
        buffer_add_byte(data, (int)(word & 0xFF));
        buffer_add_byte(data, (int)(word >> 8 & 0xFF));
    } while (text_accept(cursor, ","));
}

DIRECTIVE(form_hex)
{
    for (; **cursor && **cursor != ';'; *cursor += strspn(*cursor, ASM_BLANKS)) {
        const char pair[] = {(*cursor)[0], (*cursor)[1], '\0'};
        if (!isxdigit((unsigned char)pair[0]) || !isxdigit((unsigned char)pair[1])) {
            pass_error(pass, "expected two hexadecimal digits, found \"%s\"", *cursor);
            return;
        }
        buffer_add_byte(data, (int)strtol(pair, NULL, 16));
        *cursor += 2;
    }
}

DIRECTIVE(start_scope)
{
    pass->scope = ++pass->scope_count;
}

/* Numbers are written in decimal, where dasm uses hexadecimal. */
DIRECTIVE(echo)
{
    buffer_free(&pass->echo);
    do {
        *cursor += strspn(*cursor, ASM_BLANKS);
        buffer_add_text(&pass->echo, pass->echo.size ? " " : "");
        if (text_accept(cursor, "\""))
            add_text(pass, cursor, &pass->echo);
        else
            buffer_format(&pass->echo, "%d", expression_read(pass, cursor));
    } while (text_accept(cursor, ","));
}

DIRECTIVE(raise_error)
{
    pass_error(pass, "%s", pass->echo.size ? buffer_text(&pass->echo) : "ERR");
}

DIRECTIVE(name_processor)
{
    if (!text_accept(cursor, "6502"))
        pass_error(pass, "expected 6502, found \"%s\"", *cursor);
}

static const struct dasm_directive {
    const char *name;
    void (*run)(struct pass *pass, const char **cursor, struct buffer *data);
} directives[] = {
    {"org", set_origin}, {"rorg", relocate},    {"rend", end_relocation},
    {"align", align},    {"ds", fill},          {".byte", form_bytes},
    {"hex", form_hex},   {".word", form_words}, {"subroutine", start_scope},
    {"echo", echo},      {"err", raise_error},  {"processor", name_processor},
};

static bool assemble_statement(struct pass *pass, const struct fields *fields)
{
    if (mnemonic_assemble(pass, fields))
        return true;
    for (int i = 0; i < COUNT_OF(directives); i++) {
        if (!operation_is(fields, directives[i].name))
            continue;
        const char *cursor = fields->operand;
        struct buffer data = {0};
        directives[i].run(pass, &cursor, &data);
        operand_finish(pass, cursor + strspn(cursor, ASM_BLANKS));
        pass_emit(pass, data.data, (int)data.size, 0, 0);
        buffer_free(&data);
        return true;
    }
    return false;
}

static bool is_local(const char *name, size_t length)
{
    return length > 0 && *name == '.';
}

static const char *macro_defined(const struct fields *fields)
{
    return operation_is(fields, "mac") ? fields->operand : NULL;
}

static const struct infix infixes[] = {
    {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6},
    {"<<", 8}, {">>", 8}, {"<=", 7}, {">=", 7}, {"<", 7}, {">", 7},  {"+", 9},
    {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}, {0},
};

static const struct dialect dasm = {
    .comment_starts = ";",
    .parameter = "{1}",
    .operands_hold_blanks = true,
    .dot_is_address = true,
    .brackets = "[]()",
    .prefixes = "-~!<>",
    .infixes = infixes,
    .is_local = is_local,
    .macro_defined = macro_defined,
    .assemble_statement = assemble_statement,
};

bool dasm_assemble(const struct dasm_input *input, struct assembly *assembly,
                   struct asm_error *error)
{
    const struct asm_file file = {"source", input->source, strlen(input->source)};
    const struct asm_input files = {.files = &file, .file_count = 1};
    const struct pass start = {
        .dialect = &dasm, .input = &files, .imports = input->imports, .earlier = input->guesses};
    return passes_run(&start, assembly, error);
}
