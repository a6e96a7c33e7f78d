/* The script, in the bytes that update.asm describes. */
#ifndef ROMLINK_VCS_ENTRIES_H
#define ROMLINK_VCS_ENTRIES_H

#include "lib/doc/script.h"
#include "romlink/vcs/link/linkage.h"

enum { ENTRY_BYTES = 4, LONGEST_WAIT = 255 };

/* `segments` gives each played segment's table. With `in_pieces`, the script may span banks. */
void link_entries(const struct script *script, const int *segments, bool in_pieces,
                  struct linkage *linkage);

#endif
