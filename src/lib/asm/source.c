/* Reads source line by line: labels, conditionals, macros and repeats. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/asm/pass.h"
#include "lib/base/memory.h"

enum { MOST_DEPTH = 16, MOST_LINES = 1000000 };

/* A file, or one use of a macro. Conditionals and definitions close where they open. */
struct reader {
    int open_conditionals;
    int false_from;   /* the depth of the outermost false conditional; 0 if there is none */
    char *macro_name; /* while a definition is open */
    bool in_repeat;   /* the lines up to "repend" are being collected */
    int repeats, inner_repeats;
    struct buffer body; /* of that macro or repeat */
    struct buffer line; /* a copy to cut into fields */
};

static void read_lines(struct pass *pass, const char *text, size_t size, bool count_lines);

static char *cut_word(char **cursor)
{
    char *word = *cursor, *end = word + strcspn(word, " \t\r;");

    *cursor = *end == ';' ? end : end + strspn(end, ASM_BLANKS);
    *end = '\0';
    return word;
}

static struct fields cut_fields(char *line)
{
    char *label = cut_word(&line);
    const char *operation = cut_word(&line);
    if (*label && label[strlen(label) - 1] == ':')
        label[strlen(label) - 1] = '\0';
    return (struct fields){label, operation, line};
}

bool operation_is(const struct fields *fields, const char *operation)
{
    return tolower((unsigned char)*fields->operation) == *operation &&
           strcasecmp(fields->operation, operation) == 0;
}

static const struct conditional {
    const char *name;
    bool tests_definition;
    bool if_negative, if_zero, if_positive;
} conditionals[] = {
    {"if", false, true, false, true},       {"ifne", false, true, false, true},
    {"ifeq", false, false, true, false},    {"ifgt", false, false, false, true},
    {"ifge", false, false, true, true},     {"iflt", false, true, false, false},
    {"ifle", false, true, true, false},     {"ifdef", true, false, false, true},
    {"ifndef", true, false, true, false},   {"ifconst", true, false, false, true},
    {"ifnconst", true, false, true, false},
};

static bool holds(struct pass *pass, const struct conditional *test, const char *operand)
{
    int value = test->tests_definition ? symbol_is_defined(pass, operand)
                                       : expression_read_all(pass, operand);
    return value < 0 ? test->if_negative : value == 0 ? test->if_zero : test->if_positive;
}

static bool read_conditional(struct pass *pass, struct reader *reader, const struct fields *fields)
{
    for (int i = 0; tolower((unsigned char)*fields->operation) == 'i' && i < COUNT_OF(conditionals);
         i++) {
        if (!operation_is(fields, conditionals[i].name))
            continue;
        reader->open_conditionals++;
        if (!reader->false_from && !holds(pass, &conditionals[i], fields->operand))
            reader->false_from = reader->open_conditionals;
        return true;
    }

    bool closes = operation_is(fields, "endc") || operation_is(fields, "endif");
    if (!closes && !operation_is(fields, "else"))
        return false;
    if (reader->open_conditionals == 0) {
        pass_error(pass, "\"%s\" has no \"if\" before it", fields->operation);
        return true;
    }
    if (reader->false_from == reader->open_conditionals)
        reader->false_from = 0;
    else if (!closes && !reader->false_from)
        reader->false_from = reader->open_conditionals;
    reader->open_conditionals -= closes;
    return true;
}

static size_t argument_length(const struct pass *pass, const char *operand)
{
    return strcspn(operand, pass->dialect->operands_hold_blanks ? ",;" : ",;" ASM_BLANKS);
}

static void add_argument(const struct pass *pass, struct buffer *text, const char *operand,
                         int number)
{
    size_t length = argument_length(pass, operand);
    for (; number > 1; number--) {
        if (operand[length] != ',')
            return;
        operand += length + 1;
        operand += pass->dialect->operands_hold_blanks ? strspn(operand, ASM_BLANKS) : 0;
        length = argument_length(pass, operand);
    }
    while (length > 0 && strchr(ASM_BLANKS, operand[length - 1]))
        length--;
    buffer_add(text, operand, length);
}

/* The number of the macro parameter that `text` starts with, or 0. */
static int parameter_at(const char *form, const char *text)
{
    return text[1] >= '1' && text[1] <= '9' && strncmp(text + 2, form + 2, strlen(form + 2)) == 0
               ? text[1] - '0'
               : 0;
}

static bool expand_macro(struct pass *pass, const struct fields *fields)
{
    const char *body = json_string_value(json_object_get(pass->macros, fields->operation));
    struct buffer text = {0};
    int outer_scope = pass->scope;

    if (!body)
        return false;
    for (const char *mark; (mark = strchr(body, *pass->dialect->parameter));) {
        int number = parameter_at(pass->dialect->parameter, mark);
        buffer_add(&text, body, (size_t)(mark - body) + !number);
        if (number)
            add_argument(pass, &text, fields->operand, number);
        body = mark + (number ? strlen(pass->dialect->parameter) : 1);
    }
    buffer_add_text(&text, body);
    pass->scope = ++pass->scope_count;
    read_lines(pass, buffer_text(&text), text.size, false);
    pass->scope = outer_scope;
    buffer_free(&text);
    return true;
}

static void close_macro(struct pass *pass, struct reader *reader)
{
    if (json_object_get(pass->macros, reader->macro_name))
        pass_error(pass, "the macro \"%s\" is defined twice", reader->macro_name);
    json_object_set_new_nocheck(pass->macros, reader->macro_name,
                                json_string_nocheck(buffer_text(&reader->body)));
    buffer_free(&reader->body);
    free(reader->macro_name);
    reader->macro_name = NULL;
}

static void close_repeat(struct pass *pass, struct reader *reader)
{
    for (int i = 0; i < reader->repeats && reader->body.size > 0 && !pass->ended; i++)
        read_lines(pass, buffer_text(&reader->body), reader->body.size, false);
    buffer_free(&reader->body);
    reader->in_repeat = false;
}

/* Takes a line of a macro's or a repeat's body, or the line that ends it. */
static void collect_line(struct pass *pass, struct reader *reader, const struct fields *fields,
                         const char *text, size_t length)
{
    if (reader->macro_name && operation_is(fields, "endm")) {
        close_macro(pass, reader);
    } else if (reader->in_repeat && operation_is(fields, "repend") && reader->inner_repeats == 0) {
        close_repeat(pass, reader);
    } else {
        if (reader->in_repeat)
            reader->inner_repeats +=
                operation_is(fields, "repeat") - operation_is(fields, "repend");
        buffer_add(&reader->body, text, length);
        buffer_add_byte(&reader->body, '\n');
    }
}

static void read_statement(struct pass *pass, struct reader *reader, const struct fields *fields)
{
    const char *macro = pass->dialect->macro_defined(fields);
    if (macro) {
        reader->macro_name = memory_format("%.*s", (int)strcspn(macro, ";" ASM_BLANKS), macro);
        return;
    }
    if (operation_is(fields, "equ") || operation_is(fields, "=") || operation_is(fields, "set")) {
        int value = expression_read_all(pass, fields->operand);
        symbol_define(pass, fields->label, value, operation_is(fields, "set"));
        return;
    }
    if (*fields->label)
        symbol_define(pass, fields->label, pass->address, false);
    if (operation_is(fields, "repeat")) {
        reader->repeats = expression_read_all(pass, fields->operand);
        reader->in_repeat = true;
    } else if (*fields->operation && !expand_macro(pass, fields) &&
               !pass->dialect->assemble_statement(pass, fields)) {
        pass_error(pass, "\"%s\" is no instruction, directive or macro", fields->operation);
    }
}

static void read_line(struct pass *pass, struct reader *reader, const char *text, size_t length)
{
    reader->line.size = 0;
    buffer_add(&reader->line, text, length);
    buffer_add_byte(&reader->line, '\0');
    char *line = (char *)reader->line.data, first = line[strspn(line, ASM_BLANKS)];
    if (first && strchr(pass->dialect->comment_starts, first))
        return;

    struct fields fields = cut_fields(line);
    if (reader->macro_name || reader->in_repeat)
        collect_line(pass, reader, &fields, text, length);
    else if (!first && !reader->false_from && pass->dialect->blank_line_ends_scope)
        pass->scope = ++pass->scope_count;
    else if (!read_conditional(pass, reader, &fields) && !reader->false_from)
        read_statement(pass, reader, &fields);
}

static void read_lines(struct pass *pass, const char *text, size_t size, bool count_lines)
{
    struct reader reader = {0};

    if (++pass->depth > MOST_DEPTH)
        pass->ended = !pass_error(pass, "includes and macros nest more than %d deep", MOST_DEPTH);
    for (size_t at = 0; at < size && !pass->ended;) {
        const char *end = memchr(text + at, '\n', size - at);
        size_t length = end ? (size_t)(end - text) - at : size - at;

        pass->line += count_lines;
        read_line(pass, &reader, text + at, length);
        at += length + 1;
        if (++pass->lines_read > MOST_LINES)
            pass->ended = !pass_error(pass, "the source has more than %d lines", MOST_LINES);
    }
    if (reader.macro_name) {
        pass_error(pass, "the macro \"%s\" has no \"endm\"", reader.macro_name);
        close_macro(pass, &reader);
    }
    if (reader.open_conditionals > 0 && !pass->ended)
        pass_error(pass, "an \"if\" has no \"endc\"");
    if (reader.in_repeat)
        pass_error(pass, "a \"repeat\" has no \"repend\"");
    buffer_free(&reader.body);
    buffer_free(&reader.line);
    pass->depth--;
}

void pass_read_file(struct pass *pass, const struct asm_file *file)
{
    const char *outer_file = pass->file;
    int outer_line = pass->line;

    pass->file = file->name;
    pass->line = 0;
    read_lines(pass, file->data, file->size, true);
    pass->file = outer_file;
    pass->line = outer_line;
}
