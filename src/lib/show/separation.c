#include "lib/show/separation.h"

#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/value.h"

static const char *const rule_names[] = {
    [RULE_ROWS] = "rows", [RULE_OUTLINES] = "outlines", [RULE_LANES] = "lanes", NULL};

static bool read_matrix(const json_t *matrix, const struct place *at, struct separation *separation,
                        struct diag *diag)
{
    int count = separation->count;
    bool is_square = value_array(matrix, at, count, count, diag);
    for (int a = 0; is_square && a < count; a++)
        is_square =
            value_array(json_array_get(matrix, (size_t)a), AT_INDEX(at, a), count, count, diag);
    if (!is_square)
        return diag_hint(diag, "it needs a row and a column for each segment; run sepmatrix again");

    separation->delays = NEW_ARRAY(int, count *count);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < count; b++)
            if (!value_int(json_array_get(json_array_get(matrix, (size_t)a), (size_t)b),
                           AT_INDEX(AT_INDEX(at, a), b), 0, MAX_SHOW_FRAMES,
                           &separation->delays[a * count + b], diag))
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
    json_t *matrix = json_array();
    for (int a = 0; a < separation->count; a++) {
        json_t *row = json_array();
        for (int b = 0; b < separation->count; b++)
            json_array_append_new(row, json_integer(separation_delay(separation, a, b)));
        json_array_append_new(matrix, row);
    }
    return json_pack("{ss si so}", "rule", rule_names[separation->rule], "gap", separation->gap,
                     "matrix", matrix);
}

void separation_free(struct separation *separation)
{
    free(separation->delays);
    *separation = (struct separation){0};
}
