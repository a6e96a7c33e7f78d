/* Segments, in the bytes that read.asm describes. */
#ifndef ROMLINK_VCS_ARC_STREAM_H
#define ROMLINK_VCS_ARC_STREAM_H

#include "romlink/vcs/link/vcs_part.h"

#define MOTION_PURPOSE "motion"

enum { SEGMENT_ADDRESS_BYTES = 2 };

/* `first_frame` is the kernel's number for the body's frame 0. */
void motion_encode(const struct show *show, const struct segment *segment, const struct arcs *arcs,
                   int first_frame, const struct flavor *flavor, struct buffer *bytes);

/* Adds the played segments, the script that names them, and gravity. */
void link_motion(const struct plan *plan, const struct flavor *flavor, struct linkage *linkage);

/* All that describes the played segments: their bytes, and one address for each. */
int motion_bytes(const struct linkage *linkage);

#endif
