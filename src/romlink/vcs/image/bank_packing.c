#include "romlink/vcs/image/bank_packing.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

struct queued_table {
    struct rom_block *block;
    int rank;
    bool is_placed;
};

struct bank_packer {
    struct queued_table *tables, *end; /* largest first */
    const struct bank_room *room;
    int bank, at;
};

static int compare_tables(const void *left, const void *right)
{
    const struct queued_table *a = left, *b = right;
    return a->block->size != b->block->size ? b->block->size - a->block->size : a->rank - b->rank;
}

static void place(struct bank_packer *packer, struct queued_table *table)
{
    table->is_placed = true;
    table->block->bank = packer->bank;
    table->block->offset = packer->at;
    packer->at += table->block->size;
}

static bool waits_for(const struct queued_table *table, int bank)
{
    return !table->is_placed && table->block->bank == bank;
}

static struct queued_table *largest(const struct bank_packer *packer, int bank, bool within_page,
                                    int most)
{
    for (struct queued_table *table = packer->tables; table < packer->end; table++)
        if (waits_for(table, bank) && table->block->within_page == within_page &&
            table->block->size <= most)
            return table;
    return NULL;
}

static int unplaced_bytes(const struct bank_packer *packer, int bank)
{
    int bytes = 0;
    for (const struct queued_table *table = packer->tables; table < packer->end; table++)
        bytes += waits_for(table, bank) ? table->block->size : 0;
    return bytes;
}

/* The largest table that fits in the next `gap` bytes; this bank's own come first. */
static struct queued_table *filler(const struct bank_packer *packer, int gap)
{
    int in_page = int_min(gap, PAGE_BYTES - packer->at % PAGE_BYTES);
    struct queued_table *table = largest(packer, packer->bank, true, in_page);
    table = table ? table : largest(packer, packer->bank, false, gap);
    return table ? table : largest(packer, ANY_BANK, false, gap);
}

static void place_code_at(struct bank_packer *packer, struct rom_block *block, int start)
{
    for (struct queued_table *table;
         packer->at < start && (table = filler(packer, start - packer->at));)
        place(packer, table);
    block->offset = start;
    packer->at = start + block->size;
}

static void place_code(struct bank_packer *packer, struct rom_block *blocks, int count)
{
    for (struct rom_block *block = blocks; block < blocks + count; block++)
        if (block->stub_banks >> packer->bank & 1)
            place_code_at(packer, block, block->offset);
    for (struct rom_block *block = blocks; block < blocks + count; block++) {
        if (!block->is_barred || block->bank != packer->bank)
            continue;
        int start = packer->at;
        while (block->is_barred[start % PAGE_BYTES])
            start++;
        place_code_at(packer, block, start);
    }
}

/* Each comes after the earlier ones with which it has a bank in common. */
static void line_up_stubs(struct rom_block *blocks, int count)
{
    for (struct rom_block *stub = blocks; stub < blocks + count; stub++)
        for (const struct rom_block *earlier = blocks; stub->stub_banks && earlier < stub;
             earlier++)
            if (earlier->stub_banks & stub->stub_banks)
                stub->offset = int_max(stub->offset, earlier->offset + earlier->size);
}

/* The smallest table that may cross the page's end and gets there, else the largest one. */
static struct queued_table *page_crosser(const struct bank_packer *packer, int gap)
{
    /* A table that could go elsewhere must not crowd out this bank's own. */
    int spare = packer->room->banks == 1 ? INT32_MAX
                                         : packer->room->end - packer->at -
                                               unplaced_bytes(packer, packer->bank) - PAGE_BYTES;
    struct queued_table *best = NULL;
    for (struct queued_table *table = packer->tables; table < packer->end; table++) {
        const struct rom_block *block = table->block;
        if (!block->within_page && (!best || block->size >= gap) &&
            (waits_for(table, packer->bank) ||
             (waits_for(table, ANY_BANK) && block->size <= spare)))
            best = table;
    }
    return best;
}

/* These go in even if the bank overflows, which shows by how much. */
static void place_own_tables(struct bank_packer *packer)
{
    while (largest(packer, packer->bank, true, PAGE_BYTES)) {
        int gap = PAGE_BYTES - packer->at % PAGE_BYTES;
        struct queued_table *table = largest(packer, packer->bank, true, gap);
        if (table || (table = page_crosser(packer, gap)))
            place(packer, table);
        else
            packer->at += gap;
    }
    for (struct queued_table *table; (table = largest(packer, packer->bank, false, INT32_MAX));)
        place(packer, table);
}

static void place_free_tables(struct bank_packer *packer)
{
    for (struct queued_table *table = packer->tables; table < packer->end; table++)
        if (waits_for(table, ANY_BANK) && packer->at + table->block->size <= packer->room->end)
            place(packer, table);
}

static struct bank_packer queue_tables(const struct bank_room *room, struct rom_block *blocks,
                                       int count)
{
    struct queued_table *tables = NEW_ARRAY(struct queued_table, count);
    int queued = 0;
    for (int i = 0; i < count; i++)
        if (!blocks[i].is_barred)
            tables[queued++].block = &blocks[i];
    for (int i = 0; i < queued; i++)
        tables[i].rank = (i + room->variation) % queued;
    qsort(tables, (size_t)queued, sizeof *tables, compare_tables);
    return (struct bank_packer){tables, tables + queued, .room = room};
}

struct bank_use pack_banks(const struct bank_room *room, struct rom_block *blocks, int count)
{
    struct bank_packer packer = queue_tables(room, blocks, count);
    struct bank_use use = {0};
    int overflow = 0, left_over = 0;
    line_up_stubs(blocks, count);
    for (packer.bank = 0; packer.bank < room->banks; packer.bank++) {
        packer.at = 0;
        place_code(&packer, blocks, count);
        /* A byte or two of padding moves every table. */
        packer.at += room->variation % 3;
        place_own_tables(&packer);
        place_free_tables(&packer);
        use.ends[packer.bank] = packer.at;
        overflow += int_max(packer.at - room->end, 0);
        left_over += int_max(room->end - packer.at, 0);
    }
    int unplaced = unplaced_bytes(&packer, ANY_BANK);
    use.excess = overflow + (unplaced ? int_max(unplaced - left_over, 1) : 0);
    free(packer.tables);
    return use;
}
