/* The smallest kernel: a repeated or mirrored playfield, and bodies of one colour each. */
#include "romlink/vcs/kernel/half_playfield.h"
#include "romlink/vcs/kernel/slots.h"
#include "romlink/vcs/kernel/tia_graphics.h"
#include "romlink/vcs/motion/arc_stream.h"

static bool link_small_kernel(const struct module_job *job)
{
    link_half_playfield(job->scene, job->key, job->linkage);
    link_sprites(job, FRAME_ENDS);
    link_motion(job);
    return true;
}

const struct vcs_kernel small_kernel = {
    .sources = {"motion/slots.asm", "motion/read.asm", "motion/update.asm",
                "kernel/small/draw.asm"},
    .count_slots = slots_needed,
    .link = link_small_kernel,
    .segment_cost = motion_segment_cost,
};
