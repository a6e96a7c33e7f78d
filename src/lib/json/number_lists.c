#include "lib/json/number_lists.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/buffer.h"

enum {
    MOST_DIGITS = 15, /* a double holds these exactly, so one division rounds as strtod does */
    MOST_LEVELS = 2,
    SHARED_INTEGERS = 512,
};

struct list_reader {
    const char *at;
    json_t *integers[SHARED_INTEGERS]; /* one value for each small number saves allocations */
};

static void skip_blanks(struct list_reader *reader)
{
    while (*reader->at == ' ' || *reader->at == '\n')
        reader->at++;
}

/* Appends digits to *number, and returns how many. */
static int read_digits(struct list_reader *reader, int most, int64_t *number)
{
    int count = 0;
    for (; count < most && *reader->at >= '0' && *reader->at <= '9'; count++)
        *number = *number * 10 + (*reader->at++ - '0');
    return count;
}

static json_t *integer_of(struct list_reader *reader, int64_t number)
{
    if (number < 0 || number >= SHARED_INTEGERS)
        return json_integer(number);
    if (!reader->integers[number])
        reader->integers[number] = json_integer(number);
    return json_incref(reader->integers[number]);
}

/* It stops at an exponent or at too many digits, and the list then fails on what follows. */
static json_t *read_number(struct list_reader *reader)
{
    const int sign = *reader->at == '-' ? -1 : 1;
    reader->at += sign < 0;
    int64_t digits = 0, divisor = 1;
    const int whole = read_digits(reader, *reader->at == '0' ? 1 : MOST_DIGITS, &digits);
    if (whole == 0)
        return NULL;
    if (*reader->at != '.')
        return integer_of(reader, sign * digits);
    reader->at++;
    for (int places = read_digits(reader, MOST_DIGITS - whole, &digits); places > 0; places--)
        divisor *= 10;
    return divisor > 1 ? json_real(sign * ((double)digits / (double)divisor)) : NULL;
}

static json_t *read_list(struct list_reader *reader, int levels);

static bool read_items(struct list_reader *reader, int levels, json_t *list)
{
    do {
        reader->at++;
        skip_blanks(reader);
        const bool is_list = *reader->at == '[' && levels > 1;
        if (json_array_append_new(list,
                                  is_list ? read_list(reader, levels - 1) : read_number(reader)))
            return false;
        skip_blanks(reader);
    } while (*reader->at == ',');
    return *reader->at++ == ']';
}

/* NULL if it holds anything but plain numbers and lists of them, or nothing. */
static json_t *read_list(struct list_reader *reader, int levels)
{
    json_t *list = json_array();
    if (read_items(reader, levels, list))
        return list;
    json_decref(list);
    return NULL;
}

const char *json_text_string_end(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"')
        c += c[0] == '\\' && c[1] ? 2 : 1;
    return *c ? c + 1 : c;
}

/* Leaves [] in place of each list that it takes. `lists` gains an item for every [] of `rest`. */
static void cut_lists(const char *text, struct buffer *rest, json_t *lists)
{
    struct list_reader reader = {0};
    const char *copied = text;
    for (const char *c = text; *(c += strcspn(c, "[\""));) {
        if (*c == '"') {
            c = json_text_string_end(c);
            continue;
        }
        reader.at = c++;
        json_t *list = read_list(&reader, MOST_LEVELS);
        if (list) {
            buffer_add(rest, copied, (size_t)(c - copied));
            c = copied = reader.at - 1;
        }
        if (list || c[strspn(c, " \t\r\n")] == ']')
            json_array_append_new(lists, list ? list : json_array());
    }
    buffer_add_text(rest, copied);
    for (int i = 0; i < SHARED_INTEGERS; i++)
        json_decref(reader.integers[i]);
}

/* jansson keeps an object's members in the order of the text. */
static void restore_lists(json_t *value, const json_t *lists, size_t *next)
{
    const char *key;
    json_t *child;
    size_t i;
    if (json_is_array(value) && json_array_size(value) == 0) {
        json_array_extend(value, json_array_get(lists, (*next)++));
        return;
    }
    json_array_foreach (value, i, child)
        restore_lists(child, lists, next);
    json_object_foreach (value, key, child)
        restore_lists(child, lists, next);
}

json_t *number_lists_load(const char *text)
{
    struct buffer rest = {0};
    json_t *lists = json_array();
    cut_lists(text, &rest, lists);
    json_t *value = json_loadb(buffer_text(&rest), rest.size, JSON_REJECT_DUPLICATES, NULL);
    restore_lists(value, lists, &(size_t){0});
    json_decref(lists);
    buffer_free(&rest);
    return value;
}
