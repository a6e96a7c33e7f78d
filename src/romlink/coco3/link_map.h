/* What a link has made, for a person and for a debugger. */
#ifndef ROMLINK_COCO3_LINK_MAP_H
#define ROMLINK_COCO3_LINK_MAP_H

#include "romlink/coco3/plan/program.h"
#include "romlink/romlink.h"

/* Fills in cartridge->map and cartridge->symbols. Its usage must be there already. */
void coco3_describe(const struct program *program, const struct memory_layout *layout,
                    struct cartridge *cartridge);

#endif
