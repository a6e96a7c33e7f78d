/* A show's motion: its segments, its script and its gravity. */
#ifndef ROMLINK_VCS_ARC_STREAM_H
#define ROMLINK_VCS_ARC_STREAM_H

#include "romlink/vcs/link/module.h"
#include "romlink/vcs/motion/event_bytes.h"

#define MOTION_PURPOSE "motion"

enum { SEGMENT_ADDRESS_BYTES = 2 };

/* What a kernel may need otherwise than motion/slots.asm does. */
struct arc_format {
    struct event_format events; /* without marks */
    const int *entry_lanes;     /* NULL, or the lane of each script entry */
    const int *entry_colors;    /* NULL, or the even byte that stands for each one's colour */
};

/* Adds the played segments, the script that names them, and gravity. */
void link_motion(const struct module_job *job, const int *entry_colors);
void link_motion_as(const struct arc_format *format, const struct module_job *job);

/* What playing one more segment once takes, with its script entry. */
int motion_segment_cost(const struct show *show, const struct segment *segment, bool with_hits);
int motion_segment_cost_as(const struct arc_format *format, const struct show *show,
                           const struct segment *segment, bool with_hits);

/* All that describes the played segments: their bytes, and one address for each. */
int motion_bytes(const struct linkage *linkage);

#endif
