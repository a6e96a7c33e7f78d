/* The colours of the pegs and the background, for a kernel that shows effects. */
#ifndef ROMLINK_VCS_ROW_COLORS_H
#define ROMLINK_VCS_ROW_COLORS_H

#include "romlink/vcs/link/module.h"

/* The fewest indices that serve, for a kernel that looks up each row's. */
int row_index_count(const struct module_job *job);

/* False after an error. */
bool link_row_colors(const struct module_job *job);

#endif
