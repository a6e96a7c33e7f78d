/* A run of code that the linker places as one. */
#ifndef ROMLINK_VCS_CHUNK_H
#define ROMLINK_VCS_CHUNK_H

#include "romlink/vcs/link/linkage.h"

enum { UNSORTED_CHUNK = -1 };

struct chunk {
    enum table_home home;
    int offset, size; /* of its bytes in the assembly */
    /* By an address's low byte: whether starting there would make a timed branch cross a page. */
    bool is_barred[PAGE_BYTES];
    int module; /* whose source it is in */
    int kind;   /* among the chunks of all parts: see sharing.h */
    int address;
};

#endif
