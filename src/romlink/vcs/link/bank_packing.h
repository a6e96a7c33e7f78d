/* Gives each table its bank and address, after the kernel's code. */
#ifndef ROMLINK_VCS_BANK_PACKING_H
#define ROMLINK_VCS_BANK_PACKING_H

#include "romlink/vcs/link/vcs_code.h"

/* A bank ends in the hotspots and the vectors. */
enum { BANK_END = 0xFF4 };

struct room {
    int banks;
    int end;       /* of the space for code and tables in each bank */
    int variation; /* each gives other addresses */
};

struct layout {
    int ends[MOST_BANKS]; /* of what each bank holds */
    int excess;           /* above 0 if it does not fit: about how much must go */
    /* The tables that must share a bank with their code do not fit it, whatever else goes. */
    bool is_bank_crowded[2];
};

struct layout layout_tables(const struct prebuilt *kernel, const struct room *room,
                            struct linkage *linkage);

#endif
