/* The assembler's symbols and expressions. Arithmetic wraps at 32 bits. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/asm/m6809/pass.h"
#include "lib/base/memory.h"

enum { MOST_NESTING = 64 };

size_t symbol_length(const char *text)
{
    size_t length = 0;
    if (isdigit((unsigned char)*text))
        return 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.@?", text[length])))
        length++;
    return length;
}

/* The name in the symbol table. A local one is followed by a space and its scope. */
static char *symbol_key(const struct pass *pass, const char *text)
{
    int length = (int)symbol_length(text);
    if (strcspn(text, "@?") < (size_t)length)
        return memory_format("%.*s %d", length, text, pass->scope);
    return memory_format("%.*s", length, text);
}

static const json_t *symbol_find(const struct pass *pass, const json_t *table, const char *text)
{
    char *key = symbol_key(pass, text);
    const json_t *value = json_object_get(table, key);
    free(key);
    return value;
}

bool symbol_is_defined(const struct pass *pass, const char *text)
{
    return symbol_find(pass, pass->output.symbols, text) != NULL;
}

void symbol_define(struct pass *pass, const char *name, int value, bool variable)
{
    if (!*name || name[symbol_length(name)]) {
        pass_error(pass, "expected a label in the first column, found \"%s\"", name);
        return;
    }
    char *key = symbol_key(pass, name);
    if (symbol_is_defined(pass, name) && !(variable && json_object_get(pass->variables, key)))
        pass_error(pass, "\"%s\" is defined twice", name);
    else
        json_object_set_new(pass->output.symbols, key, json_integer(value));
    if (variable)
        json_object_set_new(pass->variables, key, json_true());
    free(key);
}

bool text_accept(const char **cursor, const char *expected)
{
    if (strncmp(*cursor, expected, strlen(expected)) != 0)
        return false;
    *cursor += strlen(expected);
    return true;
}

bool operand_ends(const char *text)
{
    return !*text || *text == ';' || isspace((unsigned char)*text);
}

void operand_finish(struct pass *pass, const char *rest)
{
    if (!operand_ends(rest))
        pass_error(pass, "expected the end of the operand, found \"%s\"", rest);
}

static int read_symbol(struct pass *pass, const char **cursor)
{
    const char *name = *cursor;
    const json_t *value = symbol_find(pass, pass->output.symbols, name);

    *cursor += symbol_length(name);
    if (!value)
        value = symbol_find(pass, pass->earlier, name);
    if (!value)
        pass_error(pass, "\"%.*s\" is not defined", (int)symbol_length(name), name);
    return (int)json_integer_value(value);
}

static int read_number(struct pass *pass, const char **cursor, int radix)
{
    char *end;
    if (!isxdigit((unsigned char)**cursor))
        return pass_error(pass, "expected a value, found \"%s\"", *cursor);

    unsigned long long value = strtoull(*cursor, &end, radix);
    if (end == *cursor || value > UINT32_MAX)
        pass_error(pass, "expected a number of at most 32 bits, found \"%s\"", *cursor);
    *cursor = end;
    return (int)(uint32_t)value;
}

static int read_binary(struct pass *pass, const char **cursor, int least_binding, int nesting);

static int read_term(struct pass *pass, const char **cursor, int nesting)
{
    if (nesting > MOST_NESTING)
        return pass_error(pass, "the expression nests more than %d deep", MOST_NESTING);
    if (text_accept(cursor, "(")) {
        int value = read_binary(pass, cursor, 0, nesting + 1);
        if (!text_accept(cursor, ")"))
            pass_error(pass, "a \")\" is missing; an operand ends at the first space");
        return value;
    }
    if (text_accept(cursor, "-"))
        return (int)(0u - (unsigned)read_term(pass, cursor, nesting + 1));
    if (text_accept(cursor, "+"))
        return read_term(pass, cursor, nesting + 1);
    if (text_accept(cursor, "~"))
        return ~read_term(pass, cursor, nesting + 1);
    if (text_accept(cursor, "*"))
        return pass->address;
    if (text_accept(cursor, "$"))
        return read_number(pass, cursor, 16);
    if (text_accept(cursor, "%"))
        return read_number(pass, cursor, 2);
    if (**cursor == '\'' && (*cursor)[1]) {
        int letter = (unsigned char)(*cursor)[1];
        *cursor += 2;
        text_accept(cursor, "'");
        return letter;
    }
    return symbol_length(*cursor) ? read_symbol(pass, cursor) : read_number(pass, cursor, 10);
}

/* Where one spelling starts another, the longer comes first. */
static const struct infix {
    const char *spelling;
    int binding;
} infixes[] = {
    {"&&", 1}, {"||", 1}, {"&", 2}, {"|", 2}, {"^", 2}, {"==", 3}, {"!=", 3}, {"<=", 4},
    {">=", 4}, {"<", 4},  {">", 4}, {"+", 5}, {"-", 5}, {"*", 6},  {"/", 6},  {"%", 6},
};

static int64_t apply(struct pass *pass, const char *spelling, int64_t left, int64_t right)
{
    bool has_second = spelling[1] != '\0';

    switch (spelling[0]) {
    case '&':
        return has_second ? left && right : left & right;
    case '|':
        return has_second ? left || right : left | right;
    case '^':
        return left ^ right;
    case '=':
        return left == right;
    case '!':
        return left != right;
    case '<':
        return left < right + has_second;
    case '>':
        return left + has_second > right;
    case '+':
        return left + right;
    case '-':
        return left - right;
    case '*':
        return left * right;
    default:
        if (right == 0)
            return pass_error(pass, "division by zero");
        return spelling[0] == '/' ? left / right : left % right;
    }
}

static const struct infix *infix_at(const char *text)
{
    for (int i = 0; i < COUNT_OF(infixes); i++)
        if (text_accept(&text, infixes[i].spelling))
            return &infixes[i];
    return NULL;
}

static int read_binary(struct pass *pass, const char **cursor, int least_binding, int nesting)
{
    int left = read_term(pass, cursor, nesting);

    for (;;) {
        const struct infix *infix = infix_at(*cursor);
        if (!infix || infix->binding < least_binding)
            return left;
        *cursor += strlen(infix->spelling);
        int right = read_binary(pass, cursor, infix->binding + 1, nesting);
        left = (int)(uint32_t)apply(pass, infix->spelling, left, right);
    }
}

int expression_read(struct pass *pass, const char **cursor)
{
    return read_binary(pass, cursor, 0, 0);
}

int expression_read_all(struct pass *pass, const char *operand)
{
    int value = expression_read(pass, &operand);
    operand_finish(pass, operand);
    return value;
}
