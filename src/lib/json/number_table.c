#include "lib/json/number_table.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/value.h"

/* The words of a table: 0, the count of rows, each row's count and numbers, and 0. */
enum { WORD_MARK, WORD_ROW_COUNT, WORD_FIRST_ROW };

enum {
    MOST_WHOLE_DIGITS = 7, /* so that the hundredths fit a word */
    /* Twice the largest matrix. It bounds the memory taken before the limits on input are met. */
    MOST_WORDS = 2 * MAX_DROPS * MAX_DROPS,
};

static void grow(struct table_writer *writer)
{
    writer->size = writer->size ? writer->size : WORD_FIRST_ROW;
    writer->capacity = 2 * writer->size + 1024;
    writer->words = memory_resize(writer->words, writer->capacity, sizeof *writer->words);
}

static inline void add_word(struct table_writer *writer, int32_t word)
{
    if (writer->size == writer->capacity)
        grow(writer);
    writer->words[writer->size++] = word;
}

void table_add_row(struct table_writer *writer, const int32_t *hundredths, int count)
{
    add_word(writer, count);
    for (int i = 0; i < count; i++)
        add_word(writer, hundredths[i]);
    writer->row_count++;
}

json_t *table_finish(struct table_writer *writer)
{
    add_word(writer, 0);
    writer->words[WORD_MARK] = 0;
    writer->words[WORD_ROW_COUNT] = writer->row_count;
    json_t *table = writer->row_count ? json_stringn_nocheck((const char *)writer->words,
                                                             writer->size * sizeof *writer->words)
                                      : json_array();
    free(writer->words);
    *writer = (struct table_writer){0};
    return table;
}

static inline const char *skip_blanks(const char *c)
{
    while (*c == ' ' || *c == '\n' || *c == '\t')
        c++;
    return c;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/*
 * Each of these returns the end of what it took, or NULL. This one stops at a third decimal or an
 * exponent, and its row then fails on what follows.
 */
static inline const char *parse_number(const char *c, int32_t *hundredths)
{
    const bool is_negative = *c == '-';
    const char *first = c += is_negative;
    uint32_t whole = 0, fraction = 0;
    while (is_digit(*c))
        whole = whole * 10 + (uint32_t)(*c++ - '0');
    if (c == first || c - first > (*first == '0' ? 1 : MOST_WHOLE_DIGITS))
        return NULL;
    if (*c == '.' && is_digit(c[1])) {
        fraction = 10 * (uint32_t)(c[1] - '0') + (is_digit(c[2]) ? (uint32_t)(c[2] - '0') : 0);
        c += 2 + is_digit(c[2]);
        if (fraction == 0) /* 1.0 would come back as 1 */
            return NULL;
    }
    *hundredths = (int32_t)(whole * 100 + fraction) * (is_negative ? -1 : 1);
    return c;
}

static inline const char *parse_row(const char *c, struct table_writer *writer)
{
    if (*c != '[')
        return NULL;
    add_word(writer, 0);
    const size_t first = writer->size;
    do {
        int32_t hundredths;
        if (!(c = parse_number(skip_blanks(c + 1), &hundredths)))
            return NULL;
        add_word(writer, hundredths);
    } while (*(c = skip_blanks(c)) == ',' && writer->size - first < MAX_ITEMS);
    writer->words[first - 1] = (int32_t)(writer->size - first);
    writer->row_count++;
    return *c == ']' ? c + 1 : NULL;
}

static const char *parse_rows(const char *c, struct table_writer *writer)
{
    do {
        if (!(c = parse_row(skip_blanks(c + 1), writer)))
            return NULL;
    } while (*(c = skip_blanks(c)) == ',' && writer->row_count < MAX_ITEMS &&
             writer->size < MOST_WORDS);
    return *c == ']' ? c + 1 : NULL;
}

json_t *table_parse(const char **text)
{
    struct table_writer writer = {0};
    const char *end = parse_rows(*text, &writer);
    if (!end) {
        free(writer.words);
        return NULL;
    }
    *text = end;
    return table_finish(&writer);
}

bool table_is_packed(const json_t *value)
{
    return json_string_length(value) > 0 && *json_string_value(value) == '\0';
}

/* jansson gives each string an allocation of its own, so it is aligned. */
static const int32_t *words_of(const json_t *table)
{
    return (const void *)json_string_value(table);
}

int table_row_count(const json_t *table)
{
    return words_of(table)[WORD_ROW_COUNT];
}

size_t table_number_count(const json_t *table)
{
    const size_t word_count = json_string_length(table) / sizeof(int32_t);
    return word_count - WORD_FIRST_ROW - (size_t)table_row_count(table) - 1;
}

struct table_row table_first_row(const json_t *table)
{
    return table_row_after((struct table_row){words_of(table) + WORD_FIRST_ROW, 0});
}

static json_t *unpack(const json_t *table)
{
    json_t *rows = json_array();
    for (struct table_row row = table_first_row(table); row.count; row = table_row_after(row)) {
        json_t *numbers = json_array();
        for (int i = 0; i < row.count; i++)
            json_array_append_new(numbers, hundredths_to_json(row.hundredths[i]));
        json_array_append_new(rows, numbers);
    }
    return rows;
}

json_t *tables_unpacked(const json_t *value)
{
    if (table_is_packed(value))
        return unpack(value);
    json_t *copy = json_copy((json_t *)value), *child;
    const char *key;
    size_t i;
    json_array_foreach (value, i, child)
        json_array_set_new(copy, i, tables_unpacked(child));
    json_object_foreach ((json_t *)value, key, child)
        json_object_set_new(copy, key, tables_unpacked(child));
    return copy;
}
