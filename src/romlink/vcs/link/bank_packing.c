#include "romlink/vcs/link/bank_packing.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { BANK_SHIFT = 13, CARTRIDGE_SPACE = 0x1000, PLAIN_VARIATIONS = 8 };

struct item {
    struct table *table;
    int size, rank;
    int bank; /* that it must be in, or -1 */
    bool is_placed;
};

struct packer {
    struct item *items; /* largest first */
    int count;
    const struct bank_room *room;
    int bank, at;
};

static int compare_items(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return a->size != b->size ? b->size - a->size : a->rank - b->rank;
}

static void place(struct packer *packer, struct item *item)
{
    bool names_bank = item->bank < 0 && packer->room->banks > 1;
    item->is_placed = true;
    item->table->bank = packer->bank;
    item->table->address =
        packer->at + (names_bank ? packer->bank << BANK_SHIFT | CARTRIDGE_SPACE : BANK_ADDRESS);
    packer->at += item->size;
}

static struct item *largest(const struct packer *packer, int bank, bool within_page, int most)
{
    for (struct item *item = packer->items; item < packer->items + packer->count; item++)
        if (!item->is_placed && item->bank == bank && item->table->within_page == within_page &&
            item->size <= most)
            return item;
    return NULL;
}

/* The largest table that fits in `gap` bytes from here; this bank's own come first. */
static struct item *largest_filler(const struct packer *packer, int gap)
{
    if (gap == 0)
        return NULL;
    struct item *item =
        largest(packer, packer->bank, true, int_min(gap, PAGE_BYTES - packer->at % PAGE_BYTES));
    item = item ? item : largest(packer, packer->bank, false, gap);
    return item ? item : largest(packer, -1, false, gap);
}

static int unplaced_bytes(const struct packer *packer, int bank)
{
    int bytes = 0;
    for (const struct item *item = packer->items; item < packer->items + packer->count; item++)
        bytes += !item->is_placed && item->bank == bank ? item->size : 0;
    return bytes;
}

/* The smallest table that may cross the page's end and gets there, else the largest one. */
static struct item *bridge(const struct packer *packer, int gap)
{
    /* A table that could go elsewhere must not crowd out this bank's own. */
    int spare = packer->room->banks == 1 ? INT32_MAX
                                         : packer->room->end - packer->at -
                                               unplaced_bytes(packer, packer->bank) - PAGE_BYTES;
    struct item *best = NULL;
    for (struct item *item = packer->items; item < packer->items + packer->count; item++)
        if (!item->is_placed && !item->table->within_page && (!best || item->size >= gap) &&
            (item->bank == packer->bank || (item->bank < 0 && item->size <= spare)))
            best = item;
    return best;
}

/* These go in even if the bank overflows, which shows by how much. */
static void place_own_tables(struct packer *packer)
{
    while (largest(packer, packer->bank, true, PAGE_BYTES)) {
        int gap = PAGE_BYTES - packer->at % PAGE_BYTES;
        struct item *item = largest(packer, packer->bank, true, gap);
        if (item || (item = bridge(packer, gap)))
            place(packer, item);
        else
            packer->at += gap;
    }
    for (struct item *item; (item = largest(packer, packer->bank, false, INT32_MAX));)
        place(packer, item);
}

static void place_free_tables(struct packer *packer)
{
    for (struct item *item = packer->items; item < packer->items + packer->count; item++)
        if (!item->is_placed && item->bank < 0 && packer->at + item->size <= packer->room->end)
            place(packer, item);
}

static int bank_of(enum table_home home, const struct bank_room *room)
{
    return home == HOME_ANYWHERE ? -1 : home == HOME_FAR && room->banks > 1;
}

/* Tables fill what they can of the gap before a chunk that cannot start here. */
static void place_chunk(struct packer *packer, struct chunk *chunk)
{
    int start = packer->at;
    while (chunk->is_barred[start % PAGE_BYTES])
        start++;
    for (struct item *item; (item = largest_filler(packer, start - packer->at));)
        place(packer, item);
    chunk->bank = packer->bank;
    chunk->address = BANK_ADDRESS + start;
    packer->at = start + chunk->size;
}

/* Stubs come first in the list, and so have the same address in every bank. Returns the bytes. */
static int place_chunks(struct packer *packer, struct chunk *chunks, int count)
{
    int bytes = 0;
    for (struct chunk *chunk = chunks; chunk < chunks + count; chunk++)
        if (chunk->home == HOME_EVERY_BANK || bank_of(chunk->home, packer->room) == packer->bank) {
            place_chunk(packer, chunk);
            bytes += chunk->size;
        }
    return bytes;
}

static struct item *list_items(struct linkage *linkage, const struct bank_room *room)
{
    struct item *items = NEW_ARRAY(struct item, linkage->table_count);
    for (int i = 0; i < linkage->table_count; i++) {
        struct table *table = &linkage->tables[i];
        items[i] = (struct item){
            .table = table,
            .size = (int)table->bytes.size,
            .rank = (i + room->variation) % linkage->table_count,
            .bank = bank_of(table->home, room),
        };
    }
    qsort(items, (size_t)linkage->table_count, sizeof *items, compare_items);
    return items;
}

struct bank_use pack_banks(const struct bank_room *room, struct chunk *chunks, int chunk_count,
                           struct linkage *linkage)
{
    struct packer packer = {list_items(linkage, room), linkage->table_count, .room = room};
    struct bank_use use = {0};
    int overflow = 0, left_over = 0;
    for (packer.bank = 0; packer.bank < room->banks; packer.bank++) {
        packer.at = 0;
        use.code_bytes[packer.bank] = place_chunks(&packer, chunks, chunk_count);
        /* Should another order not be enough, a byte or two of padding moves every table. */
        packer.at += room->variation < PLAIN_VARIATIONS ? 0 : room->variation % 3;
        place_own_tables(&packer);
        if (packer.at > room->end)
            use.is_bank_crowded[packer.bank] = true;
        place_free_tables(&packer);
        use.ends[packer.bank] = packer.at;
        overflow += int_max(packer.at - room->end, 0);
        left_over += int_max(room->end - packer.at, 0);
    }
    int unplaced = unplaced_bytes(&packer, -1);
    use.excess = overflow + (unplaced ? int_max(unplaced - left_over, 1) : 0);
    free(packer.items);
    return use;
}
