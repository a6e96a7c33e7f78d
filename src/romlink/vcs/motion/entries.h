/* The script, in the bytes that update.asm describes. */
#ifndef ROMLINK_VCS_ENTRIES_H
#define ROMLINK_VCS_ENTRIES_H

#include "romlink/vcs/link/module.h"

enum { ENTRY_BYTES = 4, LONGEST_WAIT = 255 };

/* `segments` gives each played segment's table; `lanes` and `colors` are those of an arc_format. */
void link_entries(const struct module_job *job, const int *segments, const int *lanes,
                  const int *colors);

#endif
