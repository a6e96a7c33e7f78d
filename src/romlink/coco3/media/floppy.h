/*
 * A show on a disk. RUN"SHOW" starts a BASIC program, which maps one block after another above its
 * own memory and has LOADM fill it with the packed show. Then it loads the loader, and starts that.
 */
#ifndef ROMLINK_COCO3_MEDIA_FLOPPY_H
#define ROMLINK_COCO3_MEDIA_FLOPPY_H

#include "lib/asm/m6809/assembler.h"
#include "romlink/coco3/memory/ram.h"

enum { MOST_DISK_BLOCKS = 24 }; /* more than a disk holds */

/* `loader` is disk_boot.asm. Returns the bytes of `packed` that found no room. */
int floppy_write(const struct assembly *loader, const struct ram *ram, const struct buffer *packed,
                 struct buffer *disk);

#endif
