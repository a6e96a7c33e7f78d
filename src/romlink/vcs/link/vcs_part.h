/* A show that the kernel can play, with what holds for every way of linking it. */
#ifndef ROMLINK_VCS_PART_H
#define ROMLINK_VCS_PART_H

#include "lib/base/bounds.h"
#include "lib/doc/show.h"
#include "quantize/arcs.h"

/* The most that a body turns in a frame. As many numbers lie free on each side of its frames'. */
enum { TURN_MARGIN = 4, NOT_PLAYED = -1 };

struct vcs_part {
    const struct show *show;
    int slots;
    struct arcs *arcs;            /* for each segment; none for one that is not played */
    int first_frames[MAX_BODIES]; /* the kernel's number for each body's frame 0, or NOT_PLAYED */
    int frame_numbers;
};

/* `slots` is the kernel's count for the show. Free the part after a failure too. */
bool vcs_part_make(const struct show *show, int slots, struct vcs_part *part, struct diag *diag);
void vcs_part_free(struct vcs_part *part);

#endif
