#include "lib/json/pretty.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/number_table.h"

/* One order that suits every kind of object. Other keys follow, alphabetically. */
/* clang-format off */
static const char *const key_order[] = {
    "$schema", "format", "requires", "comment",
    "scene", "digests", "field", "falls", "sprites", "segments", "separation", "script",
    "background", "pegs", "target", "tv", "playfield", "edges", "engine", "gravity", "seed",
    "bodies", "drops", "search", "tolerance", "max_on_screen", "show_seconds", "show_frames",
    "loop", "cues", "rom", "max_bytes", "colors", "music", "sound", "text",
    "width", "height", "cell", "frame_rate",
    "name", "drop", "fall", "body", "shape", "size", "pivot", "angles", "restitution", "friction",
    "x", "y", "angle", "vx", "vy", "spin", "count", "seconds", "start", "hit", "frame",
    "first_frame", "path", "frames", "hits", "rule", "gap", "matrix",
    "length", "entries", "wait", "segment", "color",
};
/* clang-format on */

enum { LONGEST_HUNDREDTHS = sizeof "-21474836.48" - 1, PIECE_BYTES = 32 << 10 };

struct printer {
    struct buffer *text;
    pretty_sink *sink; /* if not NULL, it is given the text whenever that has grown to a piece */
    void *context;
};

struct object_member {
    int rank;
    const char *key;
    const json_t *value;
};

static void add_value(const json_t *value, int depth, struct printer *printer);

static void pass_on(struct printer *printer, size_t least)
{
    if (printer->sink && printer->text->size >= least) {
        printer->sink(printer->text, printer->context);
        printer->text->size = 0;
    }
}

/* Writes at most LONGEST_HUNDREDTHS characters, and returns their end. */
static inline char *put_hundredths(char *to, int32_t hundredths)
{
    const uint32_t size = hundredths < 0 ? 0 - (uint32_t)hundredths : (uint32_t)hundredths;
    const uint32_t fraction = size % 100;
    uint32_t whole = size / 100;
    *to = '-';
    to += hundredths < 0;
    to += 1 + (whole >= 10) + (whole >= 100);
    for (uint32_t rest = whole / 1000; rest; rest /= 10)
        to++;
    char *digit = to;
    do
        *--digit = (char)('0' + whole % 10);
    while (whole /= 10);
    to[0] = '.';
    to[1] = (char)('0' + fraction / 10);
    to[2] = (char)('0' + fraction % 10);
    return to + 2 * (fraction != 0) + (fraction % 10 != 0);
}

/* With `places` of its digits after a point, less the zeros that end them. */
static void add_decimal(int64_t number, int places, struct buffer *text)
{
    char digits[24], *first = digits + sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    for (; places > 0 && rest % 10 == 0; places--)
        rest /= 10;
    do {
        *--first = (char)('0' + rest % 10);
        if (--places == 0)
            *--first = '.';
    } while ((rest /= 10) || places >= 0);
    if (number < 0)
        *--first = '-';
    buffer_add(text, first, (size_t)(digits + sizeof digits - first));
}

/* Nearly every number in a document has this form, and printf is slow to find it. */
static bool add_if_thousandths(double number, struct buffer *text)
{
    if (number < -1e9 || number > 1e9)
        return false;
    int64_t thousandths = scaled(number, 1000);
    volatile double read_back = (double)thousandths / 1000;
    if (read_back != number)
        return false;
    add_decimal(thousandths, 3, text);
    return true;
}

static void add_real(double number, struct buffer *text)
{
    if (add_if_thousandths(number, text))
        return;
    if (is_whole_number(number)) {
        add_decimal((int64_t)number, 0, text);
        return;
    }
    char shortest[32];
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(shortest, sizeof shortest, "%.*g", digits, number);
        if (strtod(shortest, NULL) == number)
            break;
    }
    buffer_add_text(text, shortest);
}

static int add_dumped(const char *bytes, size_t size, void *text)
{
    buffer_add(text, bytes, size);
    return 0;
}

/* False if it holds a character that jansson may have to escape. */
static bool add_if_plain(const char *string, struct buffer *text)
{
    const unsigned char *c = (const unsigned char *)string;
    while (*c >= ' ' && *c <= '~' && *c != '"' && *c != '\\')
        c++;
    if (*c)
        return false;
    buffer_add_byte(text, '"');
    buffer_add_text(text, string);
    buffer_add_byte(text, '"');
    return true;
}

static void add_key(const char *key, struct buffer *text)
{
    if (!add_if_plain(key, text)) {
        json_t *string = json_string(key);
        json_dump_callback(string, add_dumped, text, JSON_ENCODE_ANY);
        json_decref(string);
    }
    buffer_add_text(text, ": ");
}

static void start_item(size_t index, bool on_one_line, int depth, struct buffer *text)
{
    if (index > 0)
        buffer_add(text, ", ", on_one_line ? 2 : 1);
    if (on_one_line)
        return;
    static const char indent[] = "\n                ";
    const int most = (int)(sizeof indent - 2) / 2;
    buffer_add(text, indent, 1 + 2 * (size_t)int_min(depth, most));
    for (int level = most; level < depth; level++)
        buffer_add(text, "  ", 2);
}

static void add_array(const json_t *array, int depth, struct printer *printer)
{
    struct buffer *text = printer->text;
    size_t size = json_array_size(array), numbers = 0;
    while (numbers < size && json_is_number(json_array_get(array, numbers)))
        numbers++;
    buffer_add_byte(text, '[');
    for (size_t i = 0; i < size; i++) {
        start_item(i, numbers == size, depth + 1, text);
        add_value(json_array_get(array, i), depth + 1, printer);
        pass_on(printer, PIECE_BYTES);
    }
    start_item(0, numbers == size, depth, text);
    buffer_add_byte(text, ']');
}

static char *put_row(char *to, struct table_row row)
{
    *to++ = '[';
    for (int i = 0; i < row.count; i++) {
        to = put_hundredths(to, row.hundredths[i]);
        *to++ = ',';
        *to++ = ' ';
    }
    to[-2] = ']';
    return to - 1;
}

/* As add_array writes its lists, but straight into the buffer, since this is most of a document. */
static void add_table(const json_t *table, int depth, struct printer *printer)
{
    struct buffer *text = printer->text;
    const size_t indent = 2 * ((size_t)depth + 1);
    char before = '[';
    for (struct table_row row = table_first_row(table); row.count; row = table_row_after(row)) {
        char *to = buffer_room(text, 3 + indent + (size_t)row.count * (LONGEST_HUNDREDTHS + 2));
        *to++ = before;
        *to++ = '\n';
        memset(to, ' ', indent);
        text->size = (size_t)(put_row(to + indent, row) - (char *)text->data);
        before = ',';
        pass_on(printer, PIECE_BYTES);
    }
    start_item(0, false, depth, text);
    buffer_add_byte(text, ']');
}

static int compare_members(const void *left, const void *right)
{
    const struct object_member *a = left, *b = right;
    return a->rank != b->rank ? a->rank - b->rank : strcmp(a->key, b->key);
}

static int rank_of(const char *key)
{
    int rank = 0;
    while (rank < COUNT_OF(key_order) &&
           (*key_order[rank] != *key || strcmp(key_order[rank], key) != 0))
        rank++;
    return rank;
}

static void add_object(const json_t *object, int depth, struct printer *printer)
{
    struct buffer *text = printer->text;
    struct object_member *members = NEW_ARRAY(struct object_member, json_object_size(object));
    size_t count = 0;
    bool on_one_line = depth > 0 || json_object_size(object) == 0;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        members[count++] = (struct object_member){rank_of(key), key, value};
        on_one_line = on_one_line && !json_is_array(value) && !json_is_object(value) &&
                      !table_is_packed(value);
    }
    qsort(members, count, sizeof *members, compare_members);
    buffer_add_byte(text, '{');
    for (size_t i = 0; i < count; i++) {
        start_item(i, on_one_line, depth + 1, text);
        add_key(members[i].key, text);
        add_value(members[i].value, depth + 1, printer);
    }
    start_item(0, on_one_line, depth, text);
    buffer_add_byte(text, '}');
    free(members);
}

static void add_value(const json_t *value, int depth, struct printer *printer)
{
    struct buffer *text = printer->text;
    if (json_is_integer(value))
        add_decimal(json_integer_value(value), 0, text);
    else if (json_is_real(value))
        add_real(json_real_value(value), text);
    else if (json_is_array(value))
        add_array(value, depth, printer);
    else if (json_is_object(value))
        add_object(value, depth, printer);
    else if (table_is_packed(value))
        add_table(value, depth, printer);
    else if (!json_is_string(value) || !add_if_plain(json_string_value(value), text))
        json_dump_callback(value, add_dumped, text, JSON_ENCODE_ANY);
}

void pretty_print(const json_t *value, struct buffer *text)
{
    add_value(value, 0, &(struct printer){.text = text});
    buffer_add_byte(text, '\n');
}

void pretty_print_pieces(const json_t *value, pretty_sink *sink, void *context)
{
    struct buffer text = {0};
    struct printer printer = {&text, sink, context};
    add_value(value, 0, &printer);
    buffer_add_byte(&text, '\n');
    pass_on(&printer, 0);
    buffer_free(&text);
}
