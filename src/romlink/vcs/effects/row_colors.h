/* The colours of the pegs and the background, for a kernel that shows effects. */
#ifndef ROMLINK_VCS_ROW_COLORS_H
#define ROMLINK_VCS_ROW_COLORS_H

#include "romlink/vcs/link/module.h"

/* How a kernel indexes pfRowPegs, pfRowFlash and pfRowBackgrounds. */
struct row_index {
    int bottom; /* the index of the bottom row of cells; the rows above it follow */
    int count;  /* of indices, after which they start again */
};

/* The fewest indices that serve, for a kernel that looks up each row's. */
int row_index_count(const struct module_job *job);

/* False after an error. */
bool link_row_colors(const struct module_job *job, struct row_index index);

#endif
