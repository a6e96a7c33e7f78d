/* The show's colours for each kind of monitor, since a program cannot tell which is attached. */
#ifndef ROMLINK_COCO3_PLAN_MONITOR_COLORS_H
#define ROMLINK_COCO3_PLAN_MONITOR_COLORS_H

#include "romlink/coco3/plan/scenery.h"

enum { COLOR_SET_BYTES = PALETTE_COLORS + 1 }; /* the last is the border */

/* The set for the scene's "tv". */
void monitor_own_colors(const struct scene *scene, const struct scenery *scenery, uint8_t *own);

/* Appends such a set, and then the nearest colours on the other monitor. */
void monitor_colors_write(const struct scene *scene, const uint8_t *own, struct buffer *sets);

#endif
