#include "romlink/vcs/image/bank_choice.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum { BANK_SHIFT = 13, CARTRIDGE_SPACE = 0x1000, BANK_CHOICES = MOST_BANKS - EVERY_BANK };

/* The items that must share a bank. */
struct item_group {
    const struct rom_item *first;
    int size;
};

/* One way to deal the groups out. None suits every cartridge, and each is quick to try. */
static const struct bank_policy {
    bool spreads; /* among equally good banks it takes the emptiest, not the fullest */
    int margin;   /* left in each bank for the gaps before tables that must keep to a page */
} policies[] = {{true, 0},   {false, 0},   {true, 48},  {false, 48},
                {true, 128}, {false, 128}, {true, 320}, {false, 320}};

struct bank_chooser {
    struct rom_items *items;
    const struct bank_room *room;
    const struct bank_policy *policy;
    bool *holds; /* by bank and kind */
    int loads[MOST_BANKS];
};

static bool is_in_a_group(const struct rom_item *item)
{
    return item->home == HOME_KERNEL || item->home == HOME_FAR;
}

bool items_belong_together(const struct rom_item *a, const struct rom_item *b)
{
    return is_in_a_group(a) && a->part == b->part && a->home == b->home &&
           (a->home == HOME_KERNEL || a->module == b->module);
}

static int compare_groups(const void *left, const void *right)
{
    const struct item_group *a = left, *b = right;
    return a->size != b->size ? b->size - a->size : (int)(a->first - b->first);
}

/* Largest first. Returns how many. */
static int list_groups(const struct rom_items *items, struct item_group *groups)
{
    int count = 0;
    for (const struct rom_item *item = items->all; item < items->end; item++) {
        if (!is_in_a_group(item))
            continue;
        int i = 0;
        while (i < count && !items_belong_together(groups[i].first, item))
            i++;
        if (i == count)
            groups[count++] = (struct item_group){item, 0};
        groups[i].size += item->size;
    }
    qsort(groups, (size_t)count, sizeof *groups, compare_groups);
    return count;
}

static bool *holding(const struct bank_chooser *chooser, int bank, const struct rom_item *item)
{
    return &chooser->holds[bank * chooser->items->kind_count + item->kind];
}

static void hold(struct bank_chooser *chooser, int bank, const struct rom_item *item)
{
    chooser->loads[bank] += *holding(chooser, bank, item) ? 0 : item->size;
    *holding(chooser, bank, item) = true;
}

/* Lower is better: first by what would not fit, then by the bytes added, then by the load. */
static int64_t rate_bank(const struct bank_chooser *chooser, const struct item_group *group,
                         int bank)
{
    enum { STEP = 1 << 20 };
    int added = 0, load = chooser->loads[bank];
    for (const struct rom_item *item = group->first; item < chooser->items->end; item++)
        if (items_belong_together(group->first, item) && !*holding(chooser, bank, item))
            added += item->size;
    int64_t excess =
        added ? int_max(load + added + chooser->policy->margin - chooser->room->end, 0) : 0;
    return (excess * STEP + added) * STEP + (chooser->policy->spreads ? load : STEP / 2 - load);
}

static void choose_for_group(struct bank_chooser *chooser, const struct item_group *group)
{
    int best = 0;
    for (int bank = 1; bank < chooser->room->banks; bank++)
        if (rate_bank(chooser, group, bank) < rate_bank(chooser, group, best))
            best = bank;
    for (struct rom_item *item = chooser->items->all; item < chooser->items->end; item++)
        if (items_belong_together(group->first, item)) {
            item->bank = best;
            hold(chooser, best, item);
        }
}

static void choose_for_parts(struct rom_items *items, const struct bank_room *room,
                             const struct bank_policy *policy)
{
    struct bank_chooser chooser = {items, room, policy,
                                   .holds = NEW_ARRAY(bool, MOST_BANKS * items->kind_count)};
    struct item_group *groups = NEW_ARRAY(struct item_group, items->end - items->all);
    for (const struct rom_item *item = items->all; item < items->end; item++)
        for (int bank = 0; item->home == HOME_EVERY_BANK && bank < room->banks; bank++)
            hold(&chooser, bank, item);
    for (int i = 0, count = list_groups(items, groups); i < count; i++)
        choose_for_group(&chooser, &groups[i]);
    free(groups);
    free(chooser.holds);
}

static void choose_by_home(struct rom_items *items, const struct bank_room *room)
{
    for (struct rom_item *item = items->all; item < items->end; item++)
        item->bank = item->home == HOME_ANYWHERE     ? ANY_BANK
                     : item->home == HOME_EVERY_BANK ? EVERY_BANK
                                                     : item->home == HOME_FAR && room->banks > 1;
}

/* What is reached from another bank has its bank in the top bits of its address. */
static int address_of(const struct rom_item *item, int offset, const struct bank_room *room,
                      bool has_parts)
{
    bool is_far = item->home == HOME_ANYWHERE || (has_parts && item->chunk);
    bool names_bank = is_far && room->banks > 1 && item->bank >= 0;
    return offset + (names_bank ? item->bank << BANK_SHIFT | CARTRIDGE_SPACE : BANK_ADDRESS);
}

/* The items of one kind that ask for one bank become one block. */
static struct bank_use pack_items(struct rom_items *items, const struct bank_room *room,
                                  bool has_parts)
{
    struct rom_block *blocks = NEW_ARRAY(struct rom_block, items->end - items->all);
    struct rom_block **by_kind = NEW_ARRAY(struct rom_block *, BANK_CHOICES * items->kind_count);
    int count = 0;
    for (struct rom_item *item = items->all; item < items->end; item++) {
        struct rom_block **block = &by_kind[item->kind * BANK_CHOICES + item->bank - EVERY_BANK];
        item->is_copy = *block != NULL;
        if (item->is_copy)
            continue;
        *block = &blocks[count++];
        **block =
            (struct rom_block){item->size, item->table && item->table->within_page,
                               item->chunk ? item->chunk->is_barred : NULL, .bank = item->bank};
    }
    struct bank_use use = pack_banks(room, blocks, count);
    for (struct rom_item *item = items->all; item < items->end; item++) {
        const struct rom_block *block =
            by_kind[item->kind * BANK_CHOICES + item->bank - EVERY_BANK];
        item->bank = block->bank;
        rom_item_set_address(item, address_of(item, block->offset, room, has_parts));
    }
    free(by_kind);
    free(blocks);
    return use;
}

static struct bank_use try_policy(struct rom_items *items, const struct bank_room *room,
                                  const struct bank_policy *policy)
{
    choose_by_home(items, room);
    choose_for_parts(items, room, policy);
    return pack_items(items, room, true);
}

struct bank_use place_items(struct rom_items *items, const struct bank_room *room, bool has_parts)
{
    if (!has_parts || room->banks == 1) {
        choose_by_home(items, room);
        return pack_items(items, room, has_parts);
    }
    int best = 0, least_excess = INT32_MAX;
    for (int i = 0; i < COUNT_OF(policies); i++) {
        struct bank_use use = try_policy(items, room, &policies[i]);
        if (use.excess == 0)
            return use;
        best = use.excess < least_excess ? i : best;
        least_excess = int_min(least_excess, use.excess);
    }
    return try_policy(items, room, &policies[best]);
}
