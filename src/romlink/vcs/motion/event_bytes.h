/* One segment's arcs and hits, in the bytes that read.asm describes. */
#ifndef ROMLINK_VCS_EVENT_BYTES_H
#define ROMLINK_VCS_EVENT_BYTES_H

#include "lib/show/show.h"
#include "quantize/hit_events.h"

/* What the kernel that reads them is assembled for. */
struct event_format {
    int x_shift;          /* see pfX */
    bool turns;           /* pfTurns */
    int longest_exit;     /* a slot is free within this many frames of its body's last one */
    bool has_hits;        /* pfHasHits */
    bool has_body_hits;   /* pfHasBodyHits */
    bool has_short_marks; /* pfShortMarks */
    bool marks_launches;  /* pfMarksLaunches */
    struct hit_event_kinds hit_events; /* pfHitEventAxes and pfKeepsX */
    bool has_short_launches;           /* pfShortLaunches */
    int least_launch_y;                /* of those */
    int key;                           /* pfKey */
};

enum { BYTE_VALUES = 256 };
enum { SHORT_LAUNCH_ROWS = 8, SHORT_LAUNCH_FRAMES = 32 };

/* The pfY that a jump to row `y` stores. */
int event_jump_y(const struct scene *scene, int coarseness, int y);

/* `first_frame` is the kernel's number for the body's frame 0. */
void event_bytes_add(struct buffer *bytes, const struct event_format *format,
                     const struct show *show, const struct segment *segment,
                     const struct arcs *arcs, int first_frame);

int event_bytes_count(const struct event_format *format, const struct show *show,
                      const struct segment *segment, const struct arcs *arcs);

#endif
