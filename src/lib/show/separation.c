#include "lib/show/separation.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/table_reader.h"
#include "lib/json/value.h"

static const char *const rule_names[] = {
    [RULE_ROWS] = "rows", [RULE_OUTLINES] = "outlines", [RULE_LANES] = "lanes", NULL};

/* Takes a copy of the reader, so that the caller's stays at the start. */
static bool has_columns(struct table_reader matrix, int count)
{
    bool ok = true;
    for (int a = 0; ok && a < matrix.row_count; a++)
        ok = table_next_row(&matrix, count, count);
    return ok;
}

static bool read_matrix(const json_t *json, const struct place *at, struct separation *separation,
                        struct diag *diag)
{
    const int count = separation->count;
    struct table_reader matrix;
    if (!table_open(&matrix, json, at, count, count, diag) || !has_columns(matrix, count))
        return diag_hint(diag, "it needs a row and a column for each segment; run sepmatrix again");

    separation->delays = NEW_ARRAY(int, count *count);
    for (int a = 0; a < count && table_next_row(&matrix, count, count); a++)
        for (int b = 0; b < count; b++)
            if (!table_int(&matrix, b, 0, MAX_SHOW_FRAMES, &separation->delays[a * count + b]))
                return false;
    return true;
}

bool separation_read(const json_t *json, const struct place *at, int segment_count,
                     struct separation *separation, struct diag *diag)
{
    int rule;
    *separation = (struct separation){.count = segment_count};
    if (!value_object(json, at, diag) ||
        !value_choice(json_object_get(json, "rule"), AT_KEY(at, "rule"), rule_names, &rule, diag))
        return false;
    separation->rule = (enum separation_rule)rule;
    return member_int(json, at, "gap", 0, MAX_COORDINATE, &separation->gap, diag) &&
           read_matrix(json_object_get(json, "matrix"), AT_KEY(at, "matrix"), separation, diag);
}

json_t *separation_to_json(const struct separation *separation)
{
    struct table_writer matrix = {0};
    int32_t *row = NEW_ARRAY(int32_t, separation->count);
    for (int a = 0; a < separation->count; a++) {
        for (int b = 0; b < separation->count; b++)
            row[b] = 100 * separation_delay(separation, a, b);
        table_add_row(&matrix, row, separation->count);
    }
    free(row);
    return json_pack("{ss si so}", "rule", rule_names[separation->rule], "gap", separation->gap,
                     "matrix", table_finish(&matrix));
}

void separation_free(struct separation *separation)
{
    free(separation->delays);
    *separation = (struct separation){0};
}
