/* All that the RAM must hold but the motion, compressed. loader.asm describes the bytes. */
#ifndef ROMLINK_COCO3_PACKING_PACKED_RAM_H
#define ROMLINK_COCO3_PACKING_PACKED_RAM_H

#include "romlink/coco3/memory/ram.h"

enum { LOAD_END, LOAD_SEEK, LOAD_SKIP, LOAD_REPEAT = 0x80 };

void ram_pack(const struct ram *ram, struct buffer *packed);

#endif
