/* The assembler's symbols and expressions. Arithmetic wraps at 32 bits. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/asm/pass.h"

enum { MOST_NESTING = 64, KEY_SIZE = 128, WORD_BITS = 32 };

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
struct symbol_key {
    char text[KEY_SIZE];
};

static void make_key(struct pass *pass, const char *name, struct symbol_key *key)
{
    enum { LONGEST_NAME = KEY_SIZE - sizeof " 2147483647" };
    size_t length = symbol_length(name);
    if (length > LONGEST_NAME)
        length = pass_error(pass, "a name has more than %d characters", LONGEST_NAME);
    memcpy(key->text, name, length);
    key->text[length] = '\0';
    if (pass->dialect->is_local(name, length))
        snprintf(key->text + length, KEY_SIZE - length, " %d", pass->scope);
}

static const json_t *find_defined(const struct pass *pass, const struct symbol_key *key)
{
    const json_t *value = json_object_get(pass->output.symbols, key->text);
    return value ? value : json_object_get(pass->imports, key->text);
}

bool symbol_is_defined(struct pass *pass, const char *text)
{
    struct symbol_key key;
    make_key(pass, text, &key);
    return find_defined(pass, &key) != NULL;
}

void symbol_define(struct pass *pass, const char *name, int value, bool variable)
{
    struct symbol_key key;
    if (!*name || name[symbol_length(name)]) {
        pass_error(pass, "expected a label in the first column, found \"%s\"", name);
        return;
    }
    make_key(pass, name, &key);
    if (find_defined(pass, &key) && !(variable && json_object_get(pass->variables, key.text)))
        pass_error(pass, "\"%s\" is defined twice", name);
    else
        json_object_set_new_nocheck(pass->output.symbols, key.text, json_integer(value));
    if (variable)
        json_object_set_new_nocheck(pass->variables, key.text, json_true());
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
    struct symbol_key key;
    const char *name = *cursor;
    make_key(pass, name, &key);
    const json_t *value = find_defined(pass, &key);

    *cursor += symbol_length(name);
    if (!value)
        value = json_object_get(pass->earlier, key.text);
    if (!value) {
        pass_error(pass, "\"%.*s\" is not defined", (int)symbol_length(name), name);
        pass->met_unknown = true;
    }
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

static void skip_blanks(const struct pass *pass, const char **cursor)
{
    if (pass->dialect->operands_hold_blanks)
        *cursor += strspn(*cursor, ASM_BLANKS);
}

static int apply_prefix(char prefix, int value)
{
    switch (prefix) {
    case '-':
        return (int)(0u - (unsigned)value);
    case '~':
        return ~value;
    case '!':
        return !value;
    case '<':
        return value & 0xFF;
    case '>':
        return (int)((unsigned)value >> 8 & 0xFF);
    default:
        return value;
    }
}

static int read_bracketed(struct pass *pass, const char **cursor, char closing, int nesting)
{
    ++*cursor;
    int value = read_binary(pass, cursor, 0, nesting + 1);
    if (**cursor == closing)
        ++*cursor;
    else
        pass_error(pass, "a \"%c\" is missing%s", closing,
                   pass->dialect->operands_hold_blanks ? ""
                                                       : "; an operand ends at the first space");
    return value;
}

static int read_term(struct pass *pass, const char **cursor, int nesting)
{
    const struct dialect *dialect = pass->dialect;
    skip_blanks(pass, cursor);
    char first = **cursor;

    if (nesting > MOST_NESTING)
        return pass_error(pass, "the expression nests more than %d deep", MOST_NESTING);
    for (const char *pair = dialect->brackets; *pair; pair += 2)
        if (first == pair[0])
            return read_bracketed(pass, cursor, pair[1], nesting);
    if (first && strchr(dialect->prefixes, first)) {
        ++*cursor;
        return apply_prefix(first, read_term(pass, cursor, nesting + 1));
    }
    if (first == '*' || (dialect->dot_is_address && first == '.' && symbol_length(*cursor) == 1)) {
        ++*cursor;
        return pass->address;
    }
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

static int64_t shift(struct pass *pass, char direction, int64_t value, int64_t bits)
{
    if (bits < 0 || bits >= WORD_BITS)
        return pass_error(pass, "found a shift by %d bits, but the most is %d", (int)bits,
                          WORD_BITS - 1);
    return direction == '<' ? value * ((int64_t)1 << bits) : value >> bits;
}

static int64_t apply(struct pass *pass, const char *spelling, int64_t left, int64_t right)
{
    bool has_second = spelling[1] != '\0';

    if (strcmp(spelling, "<<") == 0 || strcmp(spelling, ">>") == 0)
        return shift(pass, spelling[0], left, right);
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

static const struct infix *infix_at(const struct pass *pass, const char *text)
{
    for (const struct infix *infix = pass->dialect->infixes; *text && infix->spelling; infix++)
        if (*text == *infix->spelling && text_accept(&text, infix->spelling))
            return infix;
    return NULL;
}

static int read_binary(struct pass *pass, const char **cursor, int least_binding, int nesting)
{
    int left = read_term(pass, cursor, nesting);

    for (;;) {
        skip_blanks(pass, cursor);
        const struct infix *infix = infix_at(pass, *cursor);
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

int expression_read_within(struct pass *pass, const char **cursor, int least, int most)
{
    int value = expression_read(pass, cursor);
    if (value >= least && value <= most)
        return value;
    pass_error(pass, "found %d, but the value must be from %d to %d", value, least, most);
    return least;
}

int expression_read_all(struct pass *pass, const char *operand)
{
    int value = expression_read(pass, &operand);
    operand_finish(pass, operand);
    return value;
}
