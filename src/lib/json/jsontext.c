#include "lib/json/jsontext.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/json/number_table.h"

#define BLANKS " \t\n"

/* What jansson takes from the heap on a 64-bit machine, in bytes. */
enum { ITEM_COST = 40, STRING_COST = 40, LIST_COST = 88, OBJECT_COST = 192, KEY_COST = 64 };

/* A scene at the limit must still be read inside a document, as .parts[i].scene. */
enum { DEEPEST = MAX_NESTING + 3 };

/* A pass over the text before the parser's, which sets no limits and knows no comments. */
struct scan {
    const struct buffer *text;
    const char *file;
    struct diag *diag;
    int depth;
    int commas[DEEPEST + 1];
    size_t cost;
    struct cut_tables cut;
};

/* The character after the string that starts at `quote`, or the text's end. */
static const char *string_end(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"')
        c += c[0] == '\\' && c[1] ? 2 : 1;
    return *c ? c + 1 : c;
}

/* NULL if no complete comment starts here. */
static const char *comment_end(const char *c)
{
    if (c[0] == '/' && c[1] == '/')
        return c + strcspn(c, "\n");
    const char *close = c[0] == '/' && c[1] == '*' ? strstr(c + 2, "*/") : NULL;
    return close ? close + 2 : NULL;
}

static bool starts_as_json(const char *text)
{
    if (*text == '"') /* a key, without the brace before it */
        return *string_end(text) == ':';
    return *text == '{' || (*text == '[' && !isalpha((unsigned char)text[1])) ||
           strncmp(text, "/*", 2) == 0;
}

/* A map's title may start with a bracket or a slash, and a scene with a comment of any style. */
bool jsontext_is_json(const char *text)
{
    for (;;) {
        text += strspn(text, BLANKS);
        if (*text == '#' || *text == ';' || *text == '`')
            text += strcspn(text, "\n");
        else if (comment_end(text))
            text = comment_end(text);
        else
            return starts_as_json(text);
    }
}

static bool refuse_at(const struct scan *scan, const char *c, const char *excess, int limit)
{
    struct position at = encoding_position(scan->text, (size_t)(c - buffer_text(scan->text)));
    return diag_error_in(scan->diag, scan->file, at.line, at.column, "%s than the limit of %d",
                         excess, limit);
}

static bool add_cost(struct scan *scan, size_t cost)
{
    return (scan->cost += cost) <= MAX_PARSED_BYTES ||
           diag_error_in(scan->diag, scan->file, 0, 0,
                         "it holds too many values: they would pass the limit of %d MiB of memory",
                         MAX_PARSED_BYTES >> 20);
}

static bool count_token(struct scan *scan, const char *c)
{
    if (*c == '[' || *c == '{') {
        if (++scan->depth > DEEPEST)
            return refuse_at(scan, c, "lists and objects nest deeper", MAX_NESTING);
        scan->commas[scan->depth] = 0;
        return add_cost(scan, ITEM_COST + (*c == '[' ? LIST_COST : OBJECT_COST));
    }
    if (*c == ',') {
        if (++scan->commas[scan->depth] >= MAX_ITEMS)
            return refuse_at(scan, c, "this list or object has more items", MAX_ITEMS);
        return add_cost(scan, ITEM_COST);
    }
    scan->depth -= (*c == ']' || *c == '}') && scan->depth > 0;
    return add_cost(scan, *c == ':' ? KEY_COST : *c == '"' ? STRING_COST : 0);
}

/* What its tokens would add up to, since it may be unpacked. */
static size_t table_cost(const json_t *table)
{
    return (1 + (size_t)table_row_count(table)) * (ITEM_COST + LIST_COST) +
           (table_number_count(table) - 1) * ITEM_COST;
}

static bool opens_item(char c)
{
    return c == '[' || c == '{' || c == ',' || c == ':';
}

/* NULL if no table starts here. One that nests too deep is left for count_token to refuse. */
static const json_t *cut_table(struct scan *scan, const char *c)
{
    return cut_tables_offer(&scan->cut, c, scan->depth + 2 <= DEEPEST);
}

/* Turns comments and trailing commas into spaces, so that lines and columns stay true. */
static bool scan_text(struct scan *scan)
{
    char *comma = NULL, previous = ',';
    const json_t *table;
    for (char *c = (char *)scan->text->data; *c;) {
        if (*c == ' ' || *c == '\n' || *c == '\t') {
            while (*++c == ' ')
                ;
        } else if (*c >= '0' && *c <= '9') {
            while ((*c >= '0' && *c <= '9') || *c == '.')
                c++;
            comma = NULL;
            previous = '0';
        } else if (*c == '/') {
            const char *end = comment_end(c);
            if (!end)
                break; /* the parser will name it */
            for (; c < end; c++)
                *c = *c == '\n' ? '\n' : ' ';
        } else if (*c == '[' && (table = cut_table(scan, c))) {
            if (!add_cost(scan, table_cost(table)))
                return false;
            c += scan->cut.uncopied - c;
            comma = NULL;
            previous = ']';
        } else {
            if (!count_token(scan, c))
                return false;
            if (comma && (*c == ']' || *c == '}'))
                *comma = ' ';
            comma = *c == ',' && !opens_item(previous) ? c : NULL;
            previous = *c;
            c += *c == '"' ? string_end(c) - c : 1;
        }
    }
    return true;
}

/* jansson's message ends with the token that it could not take. */
static const char *advice(const json_error_t *error)
{
    static const char *const by_message[][2] = {
        {"duplicate object key", "keep one of the two"},
        {"escape", "write a path with / and not with \\"},
        {"NUL", "remove the \\u0000"},
        {"end of file expected", "a file holds one object; look for a bracket too many"},
        {"near '`", "remove the Markdown fence"},
        {"'{' expected near '\"", "put the keys between { and }"},
        {"near '''", "JSON takes straight double quotes"},
        {"near '\u201C", "JSON takes straight double quotes"},
        {"near '\u201E", "JSON takes straight double quotes"},
        {"near '\u00A0", "that is a no-break space; type an ordinary one"},
        {"near '#", "put a colour in double quotes; start a comment with //"},
        {"near '$", "put a colour in double quotes"},
        {"near 'x", "put a colour, or any other word, in double quotes"},
        {"near ';", "start a comment with //"},
        {"near '/", "start a comment with //, or close it with */"},
        {"near '.", "write a number with a digit before its point, as 0.5"},
        {"near 'True", "write true and false in lower case"},
        {"near 'False", "write true and false in lower case"},
        {"string or '}' expected", "put a key in double quotes; write a fraction with a point"},
        {"' expected near '\"", "is a comma or a colon missing before it?"},
        {"' expected near '{", "is a comma or a colon missing before it?"},
        {"unexpected newline", "is a closing quote missing?"},
        {"invalid token", "put a word in double quotes; write a number as 12 or 0.5"},
    };
    for (int i = 0; i < COUNT_OF(by_message); i++)
        if (strstr(error->text, by_message[i][0]))
            return by_message[i][1];
    return NULL;
}

static void refuse_syntax(const struct scan *scan, const json_error_t *error)
{
    const char *rest = buffer_text(scan->text) + error->position;
    int column = error->column > 0 ? error->column : 1;
    if (json_error_code(error) == json_error_premature_end_of_input ||
        (scan->depth > 0 && rest[strspn(rest, BLANKS)] == '\0' && rest[-1] != '}')) {
        diag_error_in(scan->diag, scan->file, error->line, column,
                      "the JSON is truncated: it ends before its last bracket");
        return;
    }
    diag_error_in(scan->diag, scan->file, error->line, column, "%s", error->text);
    if (advice(error))
        diag_hint(scan->diag, "%s", advice(error));
}

json_t *jsontext_parse_packed(struct buffer *text, const char *file, table_place_test *stays_packed,
                              struct diag *diag)
{
    buffer_add(text, "", 0);
    struct scan scan = {text, file, diag, .cut.uncopied = buffer_text(text)};
    const bool is_within_limits = scan_text(&scan);
    json_t *value = is_within_limits ? cut_tables_load(&scan.cut, stays_packed) : NULL;
    cut_tables_free(&scan.cut);
    if (!is_within_limits)
        return NULL;
    json_error_t error;
    if (!value) /* again as it stands, for the error's line and column */
        value = json_loadb(buffer_text(text), text->size, JSON_REJECT_DUPLICATES, &error);
    if (!value)
        refuse_syntax(&scan, &error);
    return value;
}

json_t *jsontext_parse(struct buffer *text, const char *file, struct diag *diag)
{
    return jsontext_parse_packed(text, file, NULL, diag);
}
