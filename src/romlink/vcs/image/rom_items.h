/* Every chunk and table of a cartridge's parts, in one list. */
#ifndef ROMLINK_VCS_ROM_ITEMS_H
#define ROMLINK_VCS_ROM_ITEMS_H

#include "romlink/vcs/link/vcs_code.h"

/* What the modules make of one part. */
struct linked_part {
    struct vcs_code code;
    struct linkage linkage;
    int least_slots, least_scratch;   /* to lay RAM out as another part does; else 0 */
    bool is_ram_tight, is_update_far; /* see struct module_job */
};

void linked_part_free(struct linked_part *part);

struct rom_item {
    int part;
    int module; /* 0 for the frame and the kernel; each feature has its own number */
    enum table_home home;
    int size;
    struct chunk *chunk; /* one of these two is NULL */
    struct table *table;
    int kind; /* items of one kind have the same bytes, so a bank needs only one of them */
    int bank; /* or ANY_BANK, or SEVERAL_BANKS */
    unsigned stub_banks; /* with SEVERAL_BANKS: a bit for each */
    bool is_copy;        /* it is stored in the place of an earlier item */
};

struct rom_items {
    struct rom_item *all, *end; /* part by part: its chunks, then its tables */
    int kind_count;
};

/* Each item is a kind of its own. The caller frees `all`. */
struct rom_items rom_items_list(struct linked_part *parts, int part_count);

struct part_cost {
    int own;    /* bytes that only this part uses */
    int shared; /* bytes that others use too, and the stubs */
};

/* Once the items are placed. */
struct part_cost part_cost(const struct rom_items *items, int part);

/* Whether no other part uses its bytes. */
bool rom_item_is_own(const struct rom_items *items, const struct rom_item *item);

/* Its line in the map, such as "music". */
const char *rom_item_purpose(const struct rom_item *item);

bool rom_item_is_in(const struct rom_item *item, int bank);
int rom_item_address(const struct rom_item *item);
void rom_item_set_address(struct rom_item *item, int address);

#endif
