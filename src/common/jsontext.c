#include "common/jsontext.h"

#include <string.h>

#include "common/bounds.h"

#define BLANKS " \t\n"

bool jsontext_is_json(const char *text)
{
    text += strspn(text, BLANKS);
    return *text == '{' || *text == '[' || (*text == '/' && (text[1] == '/' || text[1] == '*'));
}

static char *string_end(char *quote)
{
    char *c = quote + 1;
    while (*c && *c != '"')
        c += c[0] == '\\' && c[1] ? 2 : 1;
    return *c ? c + 1 : c;
}

/* NULL if no complete comment starts here. */
static char *comment_end(char *c)
{
    if (c[0] == '/' && c[1] == '/')
        return c + strcspn(c, "\n");
    char *close = c[0] == '/' && c[1] == '*' ? strstr(c + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

/*
 * Turns comments and trailing commas into spaces, so that lines and columns stay true. Returns
 * the bracket that nests too deeply, or NULL.
 */
static const char *blank_extras(char *c)
{
    char *comma = NULL, previous = '\0';
    for (int depth = 0; *(c += strspn(c, BLANKS));) {
        char *end = *c == '/' ? comment_end(c) : NULL;
        if (end) {
            for (; c < end; c++)
                *c = *c == '\n' ? '\n' : ' ';
            continue;
        }
        if (*c == '/')
            break; /* the parser will name it */
        if ((*c == '[' || *c == '{') && ++depth > MAX_NESTING)
            return c;
        if (*c == ']' || *c == '}') {
            depth--;
            if (comma)
                *comma = ' ';
        }
        comma = *c == ',' && previous != '[' && previous != '{' && previous != ',' ? c : NULL;
        previous = *c;
        c = *c == '"' ? string_end(c) : c + 1;
    }
    return NULL;
}

static void refuse_nesting(const char *text, const char *bracket, const char *file,
                           struct diag *diag)
{
    int line = 1, column = 1;
    for (; text < bracket; text++) {
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + 1;
    }
    diag_error_in(diag, file, line, column, "lists and objects nest deeper than the limit of %d",
                  MAX_NESTING);
}

json_t *jsontext_parse(struct buffer *text, const char *file, struct diag *diag)
{
    const char *too_deep = text->size ? blank_extras((char *)text->data) : NULL;
    if (too_deep) {
        refuse_nesting(buffer_text(text), too_deep, file, diag);
        return NULL;
    }
    json_error_t error;
    json_t *value = json_loadb(buffer_text(text), text->size, JSON_REJECT_DUPLICATES, &error);
    if (value)
        return value;
    if (json_error_code(&error) == json_error_premature_end_of_input)
        diag_error_in(diag, file, error.line, error.column,
                      "the JSON is truncated: it ends before its last bracket");
    else
        diag_error_in(diag, file, error.line, error.column, "%s", error.text);
    return NULL;
}
