/* Copies of the colours that have no rows, at each brightness: the bodies' and the text's. */
#ifndef ROMLINK_VCS_DIMMING_H
#define ROMLINK_VCS_DIMMING_H

#include "romlink/vcs/link/module.h"

/* pfDims: whether anything is ever shown below full brightness. */
bool effects_dim(const struct module_job *job);

/*
 * Adds a kernel's table of shades as pfShades, and the low byte of where each of `frame_count`
 * frames starts in it as pfFrameShades. With pfDims, pfBodyColors points at one of several copies
 * instead, and pfFrameShades counts from there.
 */
void link_shade_table(const struct module_job *job, const uint8_t *codes, int size,
                      const uint8_t *frames, int frame_count);

/*
 * Adds the copies of flat bodies' colours. Returns each script entry's index from pfBodyColors,
 * or NULL without pfDims. Release with free().
 */
int *link_dimmed_launches(const struct module_job *job);

/* Adds the table NAME of copies, and the column NAMEAt of where each step's starts. */
void link_dimmed_colors(const struct module_job *job, const char *name, const int *codes, int count,
                        enum table_home home);

/* Adds the column NAME: the colour during each step. */
void link_dimmed_color(const struct module_job *job, const char *name, int code);

#endif
