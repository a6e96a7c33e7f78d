/* The sets of colours that a show goes through, and which of them each frame has. */
#ifndef ROMLINK_COCO3_PLAN_COLOR_CHANGES_H
#define ROMLINK_COCO3_PLAN_COLOR_CHANGES_H

#include "romlink/coco3/plan/monitor_colors.h"

enum { COLOR_PAIR_BYTES = 2 * COLOR_SET_BYTES };

struct color_changes {
    struct buffer pairs; /* of sets, as monitor_colors_write makes them */
    int pair_count;
    uint8_t *by_frame; /* of the play span: the number of its pair */
};

/* False after an error. Free them in either case. */
bool color_changes_find(struct color_changes *changes, const struct show *show,
                        const struct play_span *play_span, const struct scenery *scenery,
                        struct diag *diag);
void color_changes_free(struct color_changes *changes);

#endif
