/*
 * A list of lists of numbers, packed into one JSON value. Such tables make up nearly all of a large
 * document, and a json_t for each number would cost more than the work that a stage does.
 *
 * A packed table is a string that starts with a NUL, which no string of an input may. It can be
 * copied and compared as any other value, and pretty_print writes it as its lists. For json_dumps,
 * unpack it. Its numbers are in hundredths.
 */
#ifndef LIB_JSON_NUMBER_TABLE_H
#define LIB_JSON_NUMBER_TABLE_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

/* A table in the making. Start from {0}. */
struct table_writer {
    int32_t *words;
    size_t size, capacity;
    int row_count;
};

void table_add_row(struct table_writer *writer, const int32_t *hundredths, int count);

/* Frees the writer. Without rows it gives an ordinary empty list. */
json_t *table_finish(struct table_writer *writer);

/*
 * Packs the table whose opening bracket is at *text, and moves *text past its closing one. NULL if
 * anything else is there, or if unpacking it would not give just what jansson reads.
 */
json_t *table_parse(const char **text);

bool table_is_packed(const json_t *value);

/* Of a packed table. */
int table_row_count(const json_t *table);
size_t table_number_count(const json_t *table);

/* A row of a packed table. */
struct table_row {
    const int32_t *hundredths;
    int count;
};

struct table_row table_first_row(const json_t *table);

/* After the last row comes one with no numbers. */
static inline struct table_row table_row_after(struct table_row row)
{
    return (struct table_row){row.hundredths + row.count + 1, row.hundredths[row.count]};
}

/* A copy of any value, with ordinary lists in place of each packed table in it. */
json_t *tables_unpacked(const json_t *value);

#endif
