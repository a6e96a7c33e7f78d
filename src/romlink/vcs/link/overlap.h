/* Runs of bytes that share a table's room where they are alike. */
#ifndef ROMLINK_VCS_OVERLAP_H
#define ROMLINK_VCS_OVERLAP_H

#include "romlink/vcs/link/linkage.h"

/* Returns where `run` starts in `table`, after adding as little of it as is needed. */
int overlap_add(struct buffer *table, const uint8_t *run, size_t size);

/* The first table from `first` on that holds all of `run`, or else table_count. */
int overlap_find_table(const struct linkage *linkage, int first, const uint8_t *run, size_t size);

#endif
