/* Assembles the code that unpacks a show from a cartridge or a disk. */
#ifndef ROMLINK_COCO3_MEDIA_LOADER_H
#define ROMLINK_COCO3_MEDIA_LOADER_H

#include "romlink/coco3/plan/program.h"

/* `player` is player.asm, as assembled for the program. */
bool loader_assemble(const struct program *program, const struct assembly *player, bool for_disk,
                     struct assembly *loader, struct diag *diag);

#endif
