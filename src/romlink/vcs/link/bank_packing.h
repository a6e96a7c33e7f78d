/* Gives each chunk of code and each table its bank and address. */
#ifndef ROMLINK_VCS_BANK_PACKING_H
#define ROMLINK_VCS_BANK_PACKING_H

#include "romlink/vcs/link/chunk.h"

/* A bank ends in the hotspots and the vectors. */
enum { BANK_END = 0xFF4 };

struct bank_room {
    int banks;
    int end;       /* of the space for code and tables in each bank */
    int variation; /* each gives other addresses */
};

struct bank_use {
    int code_bytes[MOST_BANKS];
    int ends[MOST_BANKS]; /* of what each bank holds */
    int excess;           /* above 0 if it does not fit: about how much must go */
    /* The tables that must share a bank with their code do not fit it, whatever else goes. */
    bool is_bank_crowded[2];
};

struct bank_use pack_banks(const struct bank_room *room, struct chunk *chunks, int chunk_count,
                           struct linkage *linkage);

#endif
