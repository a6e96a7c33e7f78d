#include "lib/target/kernel.h"

/* Each target's kernels, from the smallest. */
static const struct kernel kernels[KERNEL_COUNT] = {
    {
        .id = KERNEL_SMALL,
        .name = "small",
        .target = TARGET_VCS,
        .map_columns = 20,
        .sprite_cell = 16,
        .most_on_screen = 5,
        .rule = RULE_ROWS,
        .gap = 1,
        .motion = MOTION_ARCS,
    },
    {
        .id = KERNEL_BITMAP,
        .name = "bitmap",
        .target = TARGET_COCO3,
        .sprite_cell = 24,
        .most_on_screen = 200,
        .rule = RULE_OUTLINES,
        .motion = MOTION_PLAIN,
    },
};

const struct kernel *kernel_for(const struct target *target, const json_t *scene)
{
    const struct kernel *kernel = kernels;
    while (kernel->target != target->id || (kernel->can_show && !kernel->can_show(scene)))
        kernel++;
    return kernel;
}
