#include "romlink/vcs/image/rom_items.h"

#include "lib/base/memory.h"

void linked_part_free(struct linked_part *part)
{
    vcs_code_free(&part->code);
    linkage_free(&part->linkage);
}

static void add_item(struct rom_items *items, struct rom_item item)
{
    item.kind = items->kind_count++;
    *items->end++ = item;
}

static void add_part(struct rom_items *items, struct linked_part *part, int index)
{
    for (int i = 0; i < part->code.source.chunk_count; i++) {
        struct chunk *chunk = &part->code.chunks[i];
        add_item(items,
                 (struct rom_item){index, chunk->module, chunk->home, chunk->size, .chunk = chunk});
    }
    for (int i = 0; i < part->linkage.table_count; i++) {
        struct table *table = &part->linkage.tables[i];
        add_item(items, (struct rom_item){index, table->module, table->home, (int)table->bytes.size,
                                          .table = table});
    }
}

struct rom_items rom_items_list(struct linked_part *parts, int part_count)
{
    int count = 0;
    for (int i = 0; i < part_count; i++)
        count += parts[i].code.source.chunk_count + parts[i].linkage.table_count;
    struct rom_items items = {.all = NEW_ARRAY(struct rom_item, count)};
    items.end = items.all;
    for (int i = 0; i < part_count; i++)
        add_part(&items, &parts[i], i);
    return items;
}

const char *rom_item_purpose(const struct rom_item *item)
{
    return item->table ? item->table->purpose : "code";
}

bool rom_item_is_in(const struct rom_item *item, int bank)
{
    return item->bank == bank || (bank >= 0 && item->stub_banks >> bank & 1);
}

int rom_item_address(const struct rom_item *item)
{
    return item->table ? item->table->address : item->chunk->address;
}

void rom_item_set_address(struct rom_item *item, int address)
{
    *(item->table ? &item->table->address : &item->chunk->address) = address;
}

bool rom_item_is_own(const struct rom_items *items, const struct rom_item *item)
{
    for (const struct rom_item *other = items->all; other < items->end; other++)
        if (other->kind == item->kind && other->bank == item->bank && other->part != item->part)
            return false;
    return true;
}

struct part_cost part_cost(const struct rom_items *items, int part)
{
    struct part_cost cost = {0};
    for (const struct rom_item *item = items->all; item < items->end; item++) {
        if (item->part != part)
            continue;
        if (item->home == HOME_EVERY_BANK || !rom_item_is_own(items, item))
            cost.shared += item->size;
        else if (!item->is_copy)
            cost.own += item->size;
    }
    return cost;
}
