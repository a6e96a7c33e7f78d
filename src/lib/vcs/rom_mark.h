/*
 * Two letters in bank 0 that tell a cartridge of romlink's from a host demo, whose sound is its
 * own. They lie over the hotspots, whose values nothing uses, so they cost no room.
 */
#ifndef LIB_VCS_ROM_MARK_H
#define LIB_VCS_ROM_MARK_H

#include <string.h>

#include "lib/base/buffer.h"

#define ROM_MARK "PF"

enum { ROM_MARK_OFFSET = 0xFF9, ROM_MARK_BYTES = sizeof ROM_MARK - 1 };

/* `rom` has a whole bank at least. */
static inline bool rom_is_marked(const struct buffer *rom)
{
    return memcmp(rom->data + ROM_MARK_OFFSET, ROM_MARK, ROM_MARK_BYTES) == 0;
}

#endif
