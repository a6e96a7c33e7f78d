/* Fits a program into memory with as many of its poses compiled as there is room for. */
#ifndef ROMLINK_COCO3_MEMORY_MEMORY_LAYOUT_H
#define ROMLINK_COCO3_MEMORY_MEMORY_LAYOUT_H

#include "romlink/coco3/plan/program.h"

/*
 * `least_budget` is the room that compiled poses get whatever else must go. If even that is too
 * much, the layout is the one that failed, and tells by how much.
 */
void layout_fit(struct memory_layout *layout, struct program *program, const struct player *player,
                int rom_bytes, int least_budget);
void layout_free(struct memory_layout *layout);

/* The bytes by which it misses the cartridge; not above 0 if it fits. */
int layout_rom_excess(const struct memory_layout *layout, int rom_bytes);
bool layout_fits(const struct memory_layout *layout, int rom_bytes);

#endif
