/* Reads a list of lists of numbers row by row, packed or not, with the diagnostics of value.h. */
#ifndef LIB_JSON_TABLE_READER_H
#define LIB_JSON_TABLE_READER_H

#include "lib/base/diag.h"
#include "lib/json/number_table.h"

struct table_reader {
    const json_t *json;
    const struct place *at; /* must last as long as the reader */
    struct diag *diag;
    int row_count;
    int row, column_count;   /* of the current row */
    struct table_row packed; /* that row; all zero if the table is not packed */
};

/* Checks the count of rows, as value_array does. There is no current row yet. */
bool table_open(struct table_reader *reader, const json_t *json, const struct place *at, int least,
                int most, struct diag *diag);

/* Goes to the next row, and checks its count of numbers. */
bool table_next_row(struct table_reader *reader, int least, int most);

/* value_int and value_hundredths of a number in the current row. */
bool table_int(const struct table_reader *reader, int column, int least, int most, int *number);
bool table_hundredths(const struct table_reader *reader, int column, int least, int most,
                      int32_t *hundredths);

#endif
