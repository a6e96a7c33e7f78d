/* Segments, in the bytes that read.asm describes. */
#ifndef ROMLINK_VCS_ARC_STREAM_H
#define ROMLINK_VCS_ARC_STREAM_H

#include "romlink/vcs/link/module.h"

#define MOTION_PURPOSE "motion"

enum { SEGMENT_ADDRESS_BYTES = 2 };

/* Adds the played segments, the script that names them, and gravity. */
void link_motion(const struct module_job *job);

/* What playing one more segment once takes, with its script entry. */
int motion_segment_cost(const struct show *show, const struct segment *segment, bool with_hits);

/* All that describes the played segments: their bytes, and one address for each. */
int motion_bytes(const struct linkage *linkage);

#endif
