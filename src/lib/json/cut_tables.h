/* Parses JSON whose tables of numbers are cut out first: jansson reads the rest, and they go back.
 */
#ifndef LIB_JSON_CUT_TABLES_H
#define LIB_JSON_CUT_TABLES_H

#include <jansson.h>

#include "lib/base/buffer.h"
#include "lib/base/diag.h"

/* Whether a table at this place may stay packed, since all that read it there expect that. */
typedef bool table_place_test(const struct place *at);

/* Start with `uncopied` at the text, and the rest zero. */
struct cut_tables {
    const char *uncopied;
    struct buffer rest; /* the text before `uncopied`, with [] for each table */
    json_t *tables;     /* an item for each list of `rest`: its packed table, or null */
};

/*
 * Call at each [ that opens a list, in order; the text before it must not change any more. If a
 * table starts there and it `may_cut`, that is cut out and returned, and `uncopied` is its end.
 */
const json_t *cut_tables_offer(struct cut_tables *cut, const char *list, bool may_cut);

/*
 * As json_loads of the whole text with JSON_REJECT_DUPLICATES, but NULL says nothing of what is
 * wrong. With no `stays_packed`, every table is unpacked.
 */
json_t *cut_tables_load(struct cut_tables *cut, table_place_test *stays_packed);

void cut_tables_free(struct cut_tables *cut);

#endif
