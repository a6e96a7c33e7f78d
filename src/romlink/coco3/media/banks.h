/* The cartridge's bytes: in each bank the boot code, then chunks of what the RAM must hold. */
#ifndef ROMLINK_COCO3_MEDIA_BANKS_H
#define ROMLINK_COCO3_MEDIA_BANKS_H

#include "lib/asm/m6809/assembler.h"
#include "romlink/coco3/memory/ram.h"

enum {
    BANK_BYTES = 16 << 10,
    NEXT_BANK = 0xFE, /* in place of a chunk's size */
    LAST_CHUNK = 0xFF,
};

/* Leaves the last bank short. */
void banks_write(const struct ram *ram, const struct assembly *boot, struct buffer *image);

/* The bytes of an image of `size` that hold something, and the most that may. */
int banks_used(int size);
int banks_capacity(int rom_bytes);

/* Brings it to a cartridge's size. */
void banks_pad(struct buffer *image, const struct assembly *boot, int rom_bytes);

#endif
