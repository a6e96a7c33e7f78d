/* What an export costs its host, found by running it through the whole show. */
#ifndef ROMLINK_VCS_COSTS_H
#define ROMLINK_VCS_COSTS_H

#include "romlink/vcs/image/vcs_image.h"

/* What the example spends of the lines below the field, besides the update. */
enum { EXAMPLE_CYCLES = 130 };

/* Cycles run from the start of a JSR to the end of its RTS. */
struct costs {
    int ram_bytes, scratch_bytes, stack_bytes;
    int init_cycles, update_cycles; /* in the worst frame */
    int draw_lines;                 /* whole ones, after the line of the call */
    int draw_return_cycle;
    int top_lines, bottom_lines; /* that a host has before the draw and after it */
    struct buffer registers;     /* text: the TIA's that it writes */
};

/* The caller frees `registers`. */
struct costs costs_measure(const struct vcs_image *export);

#endif
