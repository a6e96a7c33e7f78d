/* The stand-in for the CoCo 3's system ROM, without which MAME does not start. */
#ifndef VERIFY_COCO3_SYSTEM_H
#define VERIFY_COCO3_SYSTEM_H

#include "lib/os/sandbox.h"

enum { COCO3_SYSTEM_BYTES = 0x8000 };

/* Assembles an embedded source into `size` bytes, from the address `origin`. */
bool coco3_assemble_rom(const char *name, int origin, int size, uint8_t *image, struct diag *diag);

bool coco3_system_rom(uint8_t image[COCO3_SYSTEM_BYTES], struct diag *diag);

/* Writes it where `-rompath roms` finds it. */
bool coco3_write_system_rom(const struct sandbox *sandbox, struct diag *diag);

#endif
