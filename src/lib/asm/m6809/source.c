/* Reads source line by line: labels, conditionals and macros. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/asm/m6809/pass.h"
#include "lib/base/memory.h"

enum { MOST_DEPTH = 16, MOST_LINES = 1000000, MOST_ARGUMENTS = 9 };

static const char blanks[] = " \t\r";

/* A file, or one use of a macro. Conditionals and definitions close where they open. */
struct reader {
    int open_conditionals;
    int false_from;   /* the depth of the outermost false conditional; 0 if there is none */
    char *macro_name; /* while a definition is open */
    struct buffer macro_body;
};

static void read_lines(struct pass *pass, const char *text, size_t size, bool count_lines);

static char *cut_word(char **cursor)
{
    char *word = *cursor, *end = word + strcspn(word, " \t\r;");

    *cursor = *end == ';' ? end : end + strspn(end, blanks);
    *end = '\0';
    return word;
}

static struct fields cut_fields(char *line)
{
    if (line[strspn(line, blanks)] == '*')
        *line = '\0';

    char *label = cut_word(&line);
    const char *operation = cut_word(&line);
    if (*label && label[strlen(label) - 1] == ':')
        label[strlen(label) - 1] = '\0';
    return (struct fields){label, operation, line};
}

static bool is(const struct fields *fields, const char *operation)
{
    return strcasecmp(fields->operation, operation) == 0;
}

static const struct conditional {
    const char *name;
    bool tests_definition;
    bool if_negative, if_zero, if_positive;
} conditionals[] = {
    {"if", false, true, false, true},     {"ifne", false, true, false, true},
    {"ifeq", false, false, true, false},  {"ifgt", false, false, false, true},
    {"ifge", false, false, true, true},   {"iflt", false, true, false, false},
    {"ifle", false, true, true, false},   {"ifdef", true, false, false, true},
    {"ifndef", true, false, true, false},
};

static bool holds(struct pass *pass, const struct conditional *test, const char *operand)
{
    int value = test->tests_definition ? symbol_is_defined(pass, operand)
                                       : expression_read_all(pass, operand);
    return value < 0 ? test->if_negative : value == 0 ? test->if_zero : test->if_positive;
}

static bool read_conditional(struct pass *pass, struct reader *reader, const struct fields *fields)
{
    for (int i = 0; i < COUNT_OF(conditionals); i++) {
        if (!is(fields, conditionals[i].name))
            continue;
        reader->open_conditionals++;
        if (!reader->false_from && !holds(pass, &conditionals[i], fields->operand))
            reader->false_from = reader->open_conditionals;
        return true;
    }

    bool closes = is(fields, "endc") || is(fields, "endif");
    if (!closes && !is(fields, "else"))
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

static void add_argument(struct buffer *text, const char *operand, int number)
{
    size_t length = strcspn(operand, ", \t\r;");
    for (; number > 1; number--) {
        if (operand[length] != ',')
            return;
        operand += length + 1;
        length = strcspn(operand, ", \t\r;");
    }
    buffer_add(text, operand, length);
}

static bool expand_macro(struct pass *pass, const struct fields *fields)
{
    const char *body = json_string_value(json_object_get(pass->macros, fields->operation));
    struct buffer text = {0};
    int outer_scope = pass->scope;

    if (!body)
        return false;
    for (; *body; body++) {
        if (body[0] == '\\' && body[1] >= '1' && body[1] <= '0' + MOST_ARGUMENTS)
            add_argument(&text, fields->operand, *++body - '0');
        else
            buffer_add_byte(&text, *body);
    }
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
                                json_string_nocheck(buffer_text(&reader->macro_body)));
    buffer_free(&reader->macro_body);
    free(reader->macro_name);
    reader->macro_name = NULL;
}

static void read_statement(struct pass *pass, struct reader *reader, const struct fields *fields)
{
    if (is(fields, "macro")) {
        reader->macro_name = memory_format("%s", fields->label);
        return;
    }
    if (is(fields, "equ") || is(fields, "set")) {
        int value = expression_read_all(pass, fields->operand);
        symbol_define(pass, fields->label, value, is(fields, "set"));
        return;
    }
    if (*fields->label)
        symbol_define(pass, fields->label, pass->address, false);
    if (*fields->operation && !expand_macro(pass, fields) && !instruction_assemble(pass, fields) &&
        !directive_assemble(pass, fields))
        pass_error(pass, "\"%s\" is no instruction, directive or macro", fields->operation);
}

static void read_line(struct pass *pass, struct reader *reader, const char *text, int length)
{
    char *line = memory_format("%.*s", length, text);
    bool blank = line[strspn(line, blanks)] == '\0';
    struct fields fields = cut_fields(line);

    if (reader->macro_name && is(&fields, "endm"))
        close_macro(pass, reader);
    else if (reader->macro_name)
        buffer_format(&reader->macro_body, "%.*s\n", length, text);
    else if (blank && !reader->false_from)
        pass->scope = ++pass->scope_count;
    else if (!read_conditional(pass, reader, &fields) && !reader->false_from)
        read_statement(pass, reader, &fields);
    free(line);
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
        read_line(pass, &reader, text + at, (int)length);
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
