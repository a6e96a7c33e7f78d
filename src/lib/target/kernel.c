#include "lib/target/kernel.h"

#include <string.h>

const char *kernel_key_for_full(const json_t *scene)
{
    const char *playfield = json_string_value(json_object_get(scene, "playfield"));
    const json_t *body;
    size_t i;
    if (playfield && strcmp(playfield, "full") == 0)
        return "playfield";
    if (json_array_size(json_object_get(json_object_get(scene, "colors"), "background")) > 1)
        return "colors";
    json_array_foreach (json_object_get(scene, "bodies"), i, body) {
        const json_t *shading = json_object_get(body, "shading");
        if (json_is_true(shading) || json_is_array(shading))
            return "bodies";
    }
    return NULL;
}

static bool small_can_show(const json_t *scene)
{
    return !kernel_key_for_full(scene);
}

/* Each target's kernels, from the smallest. */
static const struct kernel kernels[KERNEL_COUNT] = {
    {
        .id = KERNEL_SMALL,
        .name = "small",
        .target = TARGET_VCS,
        .can_show = small_can_show,
        .map_columns = 20,
        .sprite_cell = 16,
        .most_on_screen = 5,
        .rule = RULE_ROWS,
        .gap = 1,
        .motion = MOTION_ARCS,
    },
    {
        .id = KERNEL_FULL,
        .name = "full",
        .target = TARGET_VCS,
        .map_columns = 20,
        .sprite_cell = 16,
        .most_on_screen = 5,
        .rule = RULE_ROWS,
        .gap = 3,
        .least_rows = 4,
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
