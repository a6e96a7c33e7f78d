/* A show that the kernel can play, with what holds for every way of linking it. */
#ifndef ROMLINK_VCS_PART_H
#define ROMLINK_VCS_PART_H

#include "lib/base/bounds.h"
#include "lib/show/show.h"
#include "quantize/arcs.h"
#include "romlink/vcs/effects/steps.h"

/* The most that a body turns in a frame. As many numbers lie free on each side of its frames'. */
enum { TURN_MARGIN = 4, NOT_PLAYED = -1, NO_PART = -1 };

struct vcs_part {
    const struct show *show;
    int slots;
    struct arcs *arcs;            /* for each segment; none for one that is not played */
    int coarseness;               /* of them all */
    int first_frames[MAX_BODIES]; /* the kernel's number for each body's frame 0, or NOT_PLAYED */
    int frame_numbers;
    struct effect_steps effects;
    bool is_last;
    bool is_followed; /* by a part, after its last frame */
};

/* `slots` is the kernel's count for the show. */
bool vcs_part_make(const struct show *show, int slots, struct vcs_part *part, struct diag *diag);

/* All that one cartridge or export plays. An ordinary show is one part, but has no joins. */
struct vcs_show {
    struct vcs_part *parts;
    int part_count;
    bool has_parts;
};

void vcs_show_free(struct vcs_show *whole);

/* Makes the messages that follow name that part, if the show has parts. */
void vcs_show_name_part(const struct vcs_show *whole, int part, struct diag *diag);

#endif
