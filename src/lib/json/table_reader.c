/* Whatever is wrong with a packed table is found again in its lists, so the messages are one. */
#include "lib/json/table_reader.h"

#include "lib/json/value.h"

/* A new reference. */
static json_t *as_lists(const json_t *json)
{
    return table_is_packed(json) ? tables_unpacked(json) : json_incref((json_t *)json);
}

static const json_t *current_row(const struct table_reader *reader, const json_t *lists)
{
    return json_array_get(lists, (size_t)reader->row);
}

static bool is_within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

bool table_open(struct table_reader *reader, const json_t *json, const struct place *at, int least,
                int most, struct diag *diag)
{
    *reader = (struct table_reader){.json = json, .at = at, .diag = diag, .row = -1};
    if (table_is_packed(json) && is_within(table_row_count(json), least, most)) {
        reader->row_count = table_row_count(json);
        reader->packed = table_first_row(json);
        return true;
    }
    json_t *lists = as_lists(json);
    const bool ok = value_array(lists, at, least, most, diag);
    reader->row_count = (int)json_array_size(lists);
    json_decref(lists);
    return ok;
}

bool table_next_row(struct table_reader *reader, int least, int most)
{
    if (++reader->row > 0 && reader->packed.hundredths)
        reader->packed = table_row_after(reader->packed);
    reader->column_count = reader->packed.count;
    if (reader->packed.hundredths && is_within(reader->column_count, least, most))
        return true;
    json_t *lists = as_lists(reader->json);
    const json_t *row = current_row(reader, lists);
    const bool ok = value_array(row, AT_INDEX(reader->at, reader->row), least, most, reader->diag);
    reader->column_count = (int)json_array_size(row);
    json_decref(lists);
    return ok;
}

static bool read_packed(const struct table_reader *reader, int column, int least, int most,
                        int32_t *hundredths)
{
    if (column >= reader->packed.count)
        return false;
    *hundredths = reader->packed.hundredths[column];
    return is_within(*hundredths, least * INT64_C(100), most * INT64_C(100));
}

bool table_int(const struct table_reader *reader, int column, int least, int most, int *number)
{
    int32_t hundredths;
    if (read_packed(reader, column, least, most, &hundredths) && hundredths % 100 == 0) {
        *number = hundredths / 100;
        return true;
    }
    json_t *lists = as_lists(reader->json);
    const bool ok = value_int(json_array_get(current_row(reader, lists), (size_t)column),
                              AT_INDEX(AT_INDEX(reader->at, reader->row), column), least, most,
                              number, reader->diag);
    json_decref(lists);
    return ok;
}

bool table_hundredths(const struct table_reader *reader, int column, int least, int most,
                      int32_t *hundredths)
{
    if (read_packed(reader, column, least, most, hundredths))
        return true;
    json_t *lists = as_lists(reader->json);
    const bool ok = value_hundredths(json_array_get(current_row(reader, lists), (size_t)column),
                                     AT_INDEX(AT_INDEX(reader->at, reader->row), column), least,
                                     most, hundredths, reader->diag);
    json_decref(lists);
    return ok;
}
