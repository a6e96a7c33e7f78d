/* A show that the kernel can play, with what holds for every way of linking it. */
#ifndef ROMLINK_VCS_PART_H
#define ROMLINK_VCS_PART_H

#include "lib/base/bounds.h"
#include "lib/doc/show.h"
#include "quantize/arcs.h"
#include "romlink/vcs/link/linkage.h"

/* A sprite frame moves by at most this much, so as many numbers lie free on each side of a body's.
 */
enum { TURN_MARGIN = 4, NOT_PLAYED = -1 };

struct plan {
    const struct show *show;
    int slots;
    struct arcs *arcs;            /* for each segment; none for one that is not played */
    int first_frames[MAX_BODIES]; /* the kernel's number for each body's frame 0, or NOT_PLAYED */
    int frame_numbers;
};

/* What varies between links. */
struct flavor {
    bool banked;
    bool with_hits;
    int key; /* 0 to 255: changes the bytes, but not the show */
};

/* Call plan_free after a failure too. */
bool plan_make(const struct show *show, struct plan *plan, struct diag *diag);
void plan_free(struct plan *plan);

/* Adds all that draw.asm and update.asm need. */
void plan_link(const struct plan *plan, const struct flavor *flavor, struct linkage *linkage);

#endif
