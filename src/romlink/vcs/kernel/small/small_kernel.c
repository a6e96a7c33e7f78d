/* The smallest kernel: a repeated or mirrored playfield, and bodies of one colour each. */
#include <stdlib.h>

#include "romlink/vcs/effects/dimming.h"
#include "romlink/vcs/kernel/slots.h"
#include "romlink/vcs/kernel/small/peg_sharers.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/motion/arc_stream.h"

static bool link_small_kernel(const struct module_job *job)
{
    const struct peg_sharers sharers = find_peg_sharers(job);
    link_half_playfield(job, &sharers);
    link_sprites(job, FRAME_ENDS);
    int *colors = link_dimmed_launches(job);
    link_motion(job, colors);
    free(colors);
    return true;
}

const struct vcs_kernel small_kernel = {
    .sources = {"motion/slots.asm", "motion/read.asm", "motion/update.asm",
                "kernel/field_edges.asm", "kernel/small/steps.asm", "kernel/small/draw.asm",
                "kernel/small/effect_rows.asm"},
    .count_slots = slots_needed,
    .link = link_small_kernel,
    .has_slot_ring = true,
    .segment_cost = motion_segment_cost,
};
