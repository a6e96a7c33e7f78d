/* Chooses each item's bank, and has the banks packed. */
#ifndef ROMLINK_VCS_BANK_CHOICE_H
#define ROMLINK_VCS_BANK_CHOICE_H

#include "romlink/vcs/image/bank_packing.h"
#include "romlink/vcs/image/rom_items.h"

/*
 * Gives the items their banks and addresses. Without parts, the kernel has bank 0 and all far code
 * bank 1. With parts, bank_dealing.h chooses.
 */
struct bank_use place_items(struct rom_items *items, const struct bank_room *room, bool has_parts);

#endif
