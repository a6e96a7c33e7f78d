/* The 6502 kernel, as the build assembled it: code with holes for a show's tables and constants. */
#ifndef ROMLINK_VCS_CODE_H
#define ROMLINK_VCS_CODE_H

#include <stdbool.h>
#include <stdint.h>

#include "romlink/vcs/link/linkage.h"

enum {
    BANK_BYTES = 4096,
    BANK_ADDRESS = 0xF000,
    MOST_BANKS = 8,
    PAGE_BYTES = 256,
    MOST_SLOTS = 5,
};

enum patch_kind { PATCH_LOW, PATCH_HIGH, PATCH_WORD };

/* An operand that is the sum of one or two link-time names, and an addend. */
struct patch {
    int offset;
    enum patch_kind kind;
    int addend;
    const char *names[2];
};

struct symbol {
    const char *name;
    int value;
    bool in_later_bank;
};

struct prebuilt {
    const uint8_t *code;          /* from the start of bank 0; bank 1's follows at BANK_BYTES */
    const struct patch *patches;  /* a NULL name ends them, */
    const struct symbol *symbols; /* and these */
};

enum {
    KERNEL_BANKED = 1,
    KERNEL_MUSIC = 2,
    KERNEL_SOUND = 4,
    KERNEL_TEXT = 8,
    KERNEL_VARIANTS = 16,
};

extern const struct prebuilt cartridge_kernels[KERNEL_VARIANTS], export_kernel;
extern const char export_kernel_source[];

/* The files export_*.txt. */
extern const char export_header_text[], export_footer_text[], export_example_text[],
    export_readme_text[], export_tables_text[];

/* 0 if this variant has no such symbol. */
int kernel_symbol(const struct prebuilt *kernel, const char *name);

/* How many bytes at the start of a bank are code. */
int kernel_code_bytes(const struct prebuilt *kernel, int bank);

/* Writes the patched code and the placed tables into `image`, which holds `banks` banks. */
void kernel_link(const struct prebuilt *kernel, const struct linkage *linkage, int banks,
                 uint8_t *image);

#endif
