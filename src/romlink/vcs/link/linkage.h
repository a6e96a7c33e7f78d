/*
 * All that a show adds to the kernel: named tables and constants.
 *
 * The modules' sources use these names without defining them. For a cartridge the linker places
 * the tables and assembles the code with their addresses; for an export it writes them as source.
 */
#ifndef ROMLINK_VCS_LINKAGE_H
#define ROMLINK_VCS_LINKAGE_H

#include <stdbool.h>

#include "lib/base/buffer.h"

enum { BANK_BYTES = 4096, BANK_ADDRESS = 0xF000, MOST_BANKS = 8, PAGE_BYTES = 256 };

enum table_home {
    HOME_KERNEL,     /* the bank of the code that moves and draws the bodies */
    HOME_FAR,        /* the bank of its module's code on the hooks "far" and "timed" */
    HOME_ANYWHERE,   /* read through the bank-switching stub; a pointer's top bits name the bank */
    HOME_EVERY_BANK, /* only for the stubs' code */
    HOME_READER, /* a part's stub: in its kernel's bank, and those of its HOME_ANYWHERE tables */
};

enum pointer_part { POINTER_LOW, POINTER_HIGH };

/* The byte at `offset` of a table holds half of the address of `target` plus `addend`. */
struct pointer {
    int offset;
    enum pointer_part part;
    int target, addend;
};

enum { LINK_NAME_SIZE = 32 };

struct table {
    char name[LINK_NAME_SIZE];
    const char *purpose; /* its line in the ROM map, such as "music"; a literal */
    const char *note;    /* NULL, or any text for a comment in an export; borrowed */
    enum table_home home;
    bool within_page; /* a timed read must not cross a page */
    struct buffer bytes;
    struct pointer *pointers;
    int pointer_count;
    int module; /* that added it; the linker sets these two */
    int address;
};

struct constant {
    char name[LINK_NAME_SIZE];
    int value;
};

/* Start from {0}. */
struct linkage {
    struct table *tables;
    int table_count;
    struct constant *constants;
    int constant_count;
};

/* Adds an empty table and returns its index. Adding another may move the tables in memory. */
int linkage_add_table(struct linkage *linkage, const char *name, const char *purpose,
                      enum table_home home, bool within_page);

/* Appends one byte to `table`: half of the address of table `target` plus `addend`. */
void linkage_add_pointer(struct linkage *linkage, int table, enum pointer_part part, int target,
                         int addend);

/* XORs each byte of a table that holds no pointers with `key`, as the kernel does with pfKey. */
void linkage_apply_key(struct linkage *linkage, int table, int key);

/* Defining a name again replaces its value. */
void linkage_define(struct linkage *linkage, const char *name, int value);

/* Adds copies of all the tables and constants of `more`. */
void linkage_append(struct linkage *linkage, const struct linkage *more);

void linkage_free(struct linkage *linkage);

static inline struct buffer *linkage_bytes(struct linkage *linkage, int table)
{
    return &linkage->tables[table].bytes;
}

#endif
