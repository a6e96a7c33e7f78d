#include "lib/json/cut_tables.h"

#include "lib/json/number_table.h"

const json_t *cut_tables_offer(struct cut_tables *cut, const char *list, bool may_cut)
{
    const char *end = list;
    json_t *table = may_cut ? table_parse(&end) : NULL;
    if (table) {
        buffer_add(&cut->rest, cut->uncopied, (size_t)(list - cut->uncopied));
        buffer_add_text(&cut->rest, "[]");
        cut->uncopied = end;
    }
    if (!cut->tables)
        cut->tables = json_array();
    json_array_append_new(cut->tables, table ? table : json_null());
    return table;
}

struct restorer {
    const json_t *tables;
    size_t next;
    table_place_test *stays_packed;
};

/* A new reference to what belongs at `at`. jansson keeps members in the order of the text. */
static json_t *restored(struct restorer *restorer, json_t *value, const struct place *at)
{
    json_t *table =
        json_is_array(value) ? json_array_get(restorer->tables, restorer->next++) : NULL;
    if (table_is_packed(table))
        return restorer->stays_packed && restorer->stays_packed(at) ? json_incref(table)
                                                                    : tables_unpacked(table);
    json_t *child;
    size_t i;
    json_array_foreach (value, i, child)
        json_array_set_new(value, i, restored(restorer, child, AT_INDEX(at, i)));
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member))
        json_object_iter_set_new(value, member,
                                 restored(restorer, json_object_iter_value(member),
                                          AT_KEY(at, json_object_iter_key(member))));
    return json_incref(value);
}

json_t *cut_tables_load(struct cut_tables *cut, table_place_test *stays_packed)
{
    buffer_add_text(&cut->rest, cut->uncopied);
    json_t *rest =
        json_loadb(buffer_text(&cut->rest), cut->rest.size, JSON_REJECT_DUPLICATES, NULL);
    json_t *value = restored(&(struct restorer){cut->tables, 0, stays_packed}, rest, NULL);
    json_decref(rest);
    return value;
}

void cut_tables_free(struct cut_tables *cut)
{
    buffer_free(&cut->rest);
    json_decref(cut->tables);
    *cut = (struct cut_tables){0};
}
