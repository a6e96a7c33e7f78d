#include "lib/json/pretty.h"

#include <float.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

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

struct object_member {
    int rank;
    const char *key;
    const json_t *value;
};

static void add_value(const json_t *value, int depth, struct buffer *text);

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
static bool add_if_hundredths(double number, struct buffer *text)
{
    if (number < -1e9 || number > 1e9)
        return false;
    int64_t hundredths = scaled(number, 100);
    volatile double read_back = (double)hundredths / 100;
    if (read_back != number)
        return false;
    add_decimal(hundredths, 2, text);
    return true;
}

static void add_real(double number, struct buffer *text)
{
    if (add_if_hundredths(number, text))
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

static void add_key(const char *key, struct buffer *text)
{
    json_t *string = json_string(key);
    add_value(string, 0, text);
    json_decref(string);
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

static void add_array(const json_t *array, int depth, struct buffer *text)
{
    size_t size = json_array_size(array), numbers = 0;
    while (numbers < size && json_is_number(json_array_get(array, numbers)))
        numbers++;
    buffer_add_byte(text, '[');
    for (size_t i = 0; i < size; i++) {
        start_item(i, numbers == size, depth + 1, text);
        add_value(json_array_get(array, i), depth + 1, text);
    }
    start_item(0, numbers == size, depth, text);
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
    while (rank < COUNT_OF(key_order) && strcmp(key_order[rank], key) != 0)
        rank++;
    return rank;
}

static void add_object(const json_t *object, int depth, struct buffer *text)
{
    struct object_member *members = NEW_ARRAY(struct object_member, json_object_size(object));
    size_t count = 0;
    bool on_one_line = depth > 0 || json_object_size(object) == 0;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object, key, value) {
        members[count++] = (struct object_member){rank_of(key), key, value};
        on_one_line = on_one_line && !json_is_array(value) && !json_is_object(value);
    }
    qsort(members, count, sizeof *members, compare_members);
    buffer_add_byte(text, '{');
    for (size_t i = 0; i < count; i++) {
        start_item(i, on_one_line, depth + 1, text);
        add_key(members[i].key, text);
        add_value(members[i].value, depth + 1, text);
    }
    start_item(0, on_one_line, depth, text);
    buffer_add_byte(text, '}');
    free(members);
}

static void add_value(const json_t *value, int depth, struct buffer *text)
{
    if (json_is_integer(value))
        add_decimal(json_integer_value(value), 0, text);
    else if (json_is_real(value))
        add_real(json_real_value(value), text);
    else if (json_is_array(value))
        add_array(value, depth, text);
    else if (json_is_object(value))
        add_object(value, depth, text);
    else
        json_dump_callback(value, add_dumped, text, JSON_ENCODE_ANY);
}

void pretty_print(const json_t *value, struct buffer *text)
{
    add_value(value, 0, text);
    buffer_add_byte(text, '\n');
}
