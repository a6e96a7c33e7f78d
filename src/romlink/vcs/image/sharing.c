#include "romlink/vcs/image/sharing.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* Made-up addresses lie in the pages between these, and differ in both bytes where they can. */
enum { FIRST_PAGE = 0x10, PAGES = 0xDF };

static void add_number(struct buffer *key, int number)
{
    buffer_add(key, &number, sizeof number);
}

/* Numbers the keys in the order in which they are first seen. It frees the key. */
static int number_of(json_t *numbers, struct buffer *key)
{
    const json_t *known = json_object_getn(numbers, buffer_text(key), key->size);
    int number = known ? (int)json_integer_value(known) : (int)json_object_size(numbers);
    if (!known)
        json_object_setn_new_nocheck(numbers, buffer_text(key), key->size, json_integer(number));
    buffer_free(key);
    return number;
}

/* Two parts may find the tables that it points at in different banks. */
static bool points_out_of_bank(const struct table *table, const struct linkage *linkage)
{
    for (int i = 0; i < table->pointer_count; i++)
        if (table->home == HOME_ANYWHERE ||
            linkage->tables[table->pointers[i].target].home != table->home)
            return true;
    return false;
}

static struct buffer table_key(const struct rom_item *item, const struct linked_part *part)
{
    const struct table *table = item->table;
    const struct rom_item *first_table = item - (table - part->linkage.tables);
    struct buffer key = {0};
    add_number(&key, item->kind);
    add_number(&key, (int)table->home * 2 + table->within_page);
    add_number(&key, item->size);
    add_number(&key, points_out_of_bank(table, &part->linkage) ? item->part : 0);
    buffer_add(&key, buffer_text(&table->bytes), table->bytes.size);
    for (int i = 0; i < table->pointer_count; i++) {
        const struct pointer *pointer = &table->pointers[i];
        add_number(&key, pointer->offset * 2 + (int)pointer->part);
        add_number(&key, pointer->addend);
        add_number(&key, first_table[pointer->target].kind);
    }
    return key;
}

/* Tells apart the tables of one kind that differ. Returns how many kinds of table there are then.
 */
static int split_tables(struct rom_items *items, const struct linked_part *parts)
{
    json_t *numbers = json_object();
    int *kinds = NEW_ARRAY(int, items->end - items->all);
    for (const struct rom_item *item = items->all; item < items->end; item++)
        if (item->table) {
            struct buffer key = table_key(item, &parts[item->part]);
            kinds[item - items->all] = number_of(numbers, &key);
        }
    for (struct rom_item *item = items->all; item < items->end; item++)
        item->kind = kinds[item - items->all];
    free(kinds);
    int count = (int)json_object_size(numbers);
    json_decref(numbers);
    return count;
}

static int sort_tables(struct rom_items *items, const struct linked_part *parts)
{
    for (struct rom_item *item = items->all; item < items->end; item++)
        item->kind = 0;
    int count = 0;
    for (int more; (more = split_tables(items, parts)) > count;)
        count = more;
    return count;
}

/* Before the first trial, chunks are alike if they start on the same line of the same file. */
static struct buffer chunk_key(const struct rom_item *item, const struct vcs_code *code)
{
    const struct chunk *chunk = item->chunk;
    struct buffer key = {0};
    if (chunk->kind == UNSORTED_CHUNK) {
        struct line_origin origin =
            code->source.origins[code->source.chunks[chunk - code->chunks].line - 1];
        buffer_format(&key, "%s:%d", code->files.paths[origin.file], origin.line);
    } else {
        add_number(&key, chunk->kind);
        buffer_add(&key, vcs_code_bytes(code, chunk), (size_t)chunk->size);
    }
    return key;
}

static int split_chunks(struct rom_items *items, const struct linked_part *parts)
{
    json_t *numbers = json_object();
    for (struct rom_item *item = items->all; item < items->end; item++)
        if (item->chunk) {
            struct buffer key = chunk_key(item, &parts[item->part].code);
            item->chunk->kind = number_of(numbers, &key);
        }
    int count = (int)json_object_size(numbers);
    json_decref(numbers);
    return count;
}

static void number_chunks_after_tables(struct rom_items *items, int table_kinds)
{
    items->kind_count = 0;
    for (struct rom_item *item = items->all; item < items->end; item++) {
        item->kind = item->chunk ? table_kinds + item->chunk->kind : item->kind;
        items->kind_count = int_max(items->kind_count, item->kind + 1);
    }
}

/* Code may use just one byte of an address. Two kinds that agree in it do so in one round only. */
static void make_up_addresses(struct rom_items *items, int round)
{
    for (struct rom_item *item = items->all; item < items->end; item++) {
        int low = (item->kind + item->kind / PAGE_BYTES * round) % PAGE_BYTES;
        int page = FIRST_PAGE + (item->kind + item->kind / PAGES * round) % PAGES;
        while (item->chunk && item->chunk->is_barred[low])
            low = (low + 1) % PAGE_BYTES;
        rom_item_set_address(item, page * PAGE_BYTES + low);
    }
}

static bool sort_chunks(struct rom_items *items, int table_kinds, struct linked_part *parts,
                        int part_count, struct diag *diag)
{
    for (int round = 0, count = 0, more; (more = split_chunks(items, parts)) > count;
         count = more) {
        number_chunks_after_tables(items, table_kinds);
        make_up_addresses(items, round++);
        for (int i = 0; i < part_count; i++) {
            /* Each part leads to another, so no two share the code that does that. */
            linkage_define(&parts[i].linkage, "pfNextPart", (FIRST_PAGE + i) * PAGE_BYTES);
            if (!vcs_code_assemble(&parts[i].code, &parts[i].linkage, diag))
                return false;
        }
    }
    return true;
}

bool find_alike_items(struct rom_items *items, struct linked_part *parts, int part_count,
                      struct diag *diag)
{
    int table_kinds = sort_tables(items, parts);
    bool ok = parts[0].code.chunks[0].kind != UNSORTED_CHUNK ||
              sort_chunks(items, table_kinds, parts, part_count, diag);
    number_chunks_after_tables(items, table_kinds);
    return ok;
}
