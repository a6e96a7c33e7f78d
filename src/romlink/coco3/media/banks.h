/* A cartridge's bytes: the boot code and then the packed show, across banks that share a header. */
#ifndef ROMLINK_COCO3_MEDIA_BANKS_H
#define ROMLINK_COCO3_MEDIA_BANKS_H

#include "lib/asm/m6809/assembler.h"

enum {
    BANK_BYTES = 16 << 10,
    BANK_READABLE = 0x3E00, /* RAM and the hardware's registers hide the rest */
    BANK_HEADER = 32,
    BANK_NUMBER = BANK_HEADER - 2,
};

/* The bytes of packed show that a cartridge of this size holds. `boot` is boot.asm. */
int banks_room(const struct assembly *boot, int rom_bytes);

/* The show must fit. */
void banks_write(const struct assembly *boot, const struct buffer *packed, int rom_bytes,
                 struct buffer *image);

#endif
