/* An export's constants and code, as source that can stand in any host. */
#ifndef ROMLINK_VCS_EXPORT_CODE_H
#define ROMLINK_VCS_EXPORT_CODE_H

#include "romlink/vcs/image/rom_items.h"

/*
 * These append the constants with all that comes before the first chunk, or one chunk. The
 * registers get the prefix pf, so that they cannot clash with a host's vcs.h.
 */
void export_add_definitions(const struct linked_part *part, struct buffer *text);
void export_add_chunk(const struct linked_part *part, const struct chunk *chunk,
                      struct buffer *text);

/* An object with the address of each register in tia.asm. The caller owns it. */
json_t *registers_named(void);

#endif
