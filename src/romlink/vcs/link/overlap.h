/* Runs of bytes that share a table's room where they are alike. */
#ifndef ROMLINK_VCS_OVERLAP_H
#define ROMLINK_VCS_OVERLAP_H

#include "lib/base/buffer.h"

/* Returns where `run` starts in `table`, after adding as little of it as is needed. */
int overlap_add(struct buffer *table, const uint8_t *run, size_t size);

#endif
