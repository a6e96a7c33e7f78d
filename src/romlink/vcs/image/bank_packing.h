/* Gives each block of code or data its bank and its place there. */
#ifndef ROMLINK_VCS_BANK_PACKING_H
#define ROMLINK_VCS_BANK_PACKING_H

#include "romlink/vcs/link/linkage.h"

/* A bank ends in the hotspots and the vectors. */
enum { BANK_END = 0xFF4 };
enum { ANY_BANK = -1, SEVERAL_BANKS = -2 };

struct bank_room {
    int banks;
    int end;       /* of the space for code and tables in each bank */
    int variation; /* each gives other addresses */
};

struct rom_block {
    int size;
    bool within_page;
    const bool *is_barred; /* for code, as in struct chunk; NULL for a table */
    int bank;              /* packing replaces ANY_BANK, unless there is no room */
    unsigned stub_banks;   /* with SEVERAL_BANKS: a bit for each; it has the same offset in all */
    int offset;            /* in its bank, once it is packed */
};

struct bank_use {
    int ends[MOST_BANKS]; /* of what each bank holds; past its end if its own blocks do not fit */
    int excess;           /* above 0 if it does not fit: about how much must go */
};

/* Stubs come first in a bank, then other code, in the order of the list. */
struct bank_use pack_banks(const struct bank_room *room, struct rom_block *blocks, int count);

#endif
