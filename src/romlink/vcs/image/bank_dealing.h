/* Deals the items of a cartridge with parts out to its banks, by their sizes alone. */
#ifndef ROMLINK_VCS_BANK_DEALING_H
#define ROMLINK_VCS_BANK_DEALING_H

#include "romlink/vcs/image/rom_items.h"

struct bank_limits {
    int banks;
    int bytes[MOST_BANKS];
    bool spreads; /* among equally good banks, a group takes the emptiest rather than the fullest */
};

/*
 * Sets each item's bank, and each reader's banks. Groups of items that belong together go first,
 * largest first, each to the bank that it adds least to. False if a bank is then over its limit.
 */
bool deal_items(struct rom_items *items, const struct bank_limits *limits);

/* A part's kernel items and its reader must share a bank, and so must each far module's items. */
bool items_belong_together(const struct rom_item *a, const struct rom_item *b);

#endif
