#include "romlink/vcs/image/bank_choice.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/vcs/image/bank_dealing.h"

enum { BANK_SHIFT = 13, CARTRIDGE_SPACE = 0x1000, BANK_CHOICES = MOST_BANKS - SEVERAL_BANKS };
enum { MOST_DEALS = 8 };

static void choose_by_home(struct rom_items *items, const struct bank_room *room)
{
    for (struct rom_item *item = items->all; item < items->end; item++) {
        const bool is_stub = item->home == HOME_EVERY_BANK || item->home == HOME_READER;
        item->stub_banks = is_stub ? (1u << room->banks) - 1 : 0;
        item->bank = is_stub                       ? SEVERAL_BANKS
                     : item->home == HOME_ANYWHERE ? ANY_BANK
                                                   : item->home == HOME_FAR && room->banks > 1;
    }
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
        struct rom_block **block = &by_kind[item->kind * BANK_CHOICES + item->bank - SEVERAL_BANKS];
        item->is_copy = *block != NULL;
        if (item->is_copy)
            continue;
        *block = &blocks[count++];
        **block = (struct rom_block){item->size, item->table && item->table->within_page,
                                     item->chunk ? item->chunk->is_barred : NULL,
                                     .bank = item->bank, .stub_banks = item->stub_banks};
    }
    struct bank_use use = pack_banks(room, blocks, count);
    for (struct rom_item *item = items->all; item < items->end; item++) {
        const struct rom_block *block =
            by_kind[item->kind * BANK_CHOICES + item->bank - SEVERAL_BANKS];
        item->bank = block->bank;
        rom_item_set_address(item, address_of(item, block->offset, room, has_parts));
    }
    free(by_kind);
    free(blocks);
    return use;
}

/* The gaps that packing leaves are not known in advance, so a bank that they overfill gets less. */
static struct bank_use deal_and_pack(struct rom_items *items, const struct bank_room *room,
                                     bool spreads)
{
    struct bank_limits limits = {.banks = room->banks, .spreads = spreads};
    for (int bank = 0; bank < room->banks; bank++)
        limits.bytes[bank] = room->end;
    for (int tries = 1;; tries++) {
        choose_by_home(items, room);
        const bool may_fit = deal_items(items, &limits);
        const struct bank_use use = pack_items(items, room, true);
        if (use.excess == 0 || !may_fit || tries == MOST_DEALS)
            return use;
        for (int bank = 0; bank < room->banks; bank++)
            limits.bytes[bank] -= tries * int_max(use.ends[bank] - room->end, 0);
    }
}

struct bank_use place_items(struct rom_items *items, const struct bank_room *room, bool has_parts)
{
    if (!has_parts || room->banks == 1) {
        choose_by_home(items, room);
        return pack_items(items, room, has_parts);
    }
    const struct bank_use spread = deal_and_pack(items, room, true);
    if (spread.excess == 0)
        return spread;
    const struct bank_use tight = deal_and_pack(items, room, false);
    return tight.excess <= spread.excess ? tight : deal_and_pack(items, room, true);
}
