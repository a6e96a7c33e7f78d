#include "lib/target/kernel.h"

#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/target/lane_ram.h"

bool any_body_is_shaded(const json_t *scene)
{
    const json_t *body;
    size_t i;
    json_array_foreach (json_object_get(scene, "bodies"), i, body) {
        const json_t *shading = json_object_get(body, "shading");
        if (json_is_true(shading) || value_is_word(shading, "true") || json_is_array(shading))
            return true;
    }
    return false;
}

static bool lists_backgrounds(const json_t *owner)
{
    return json_array_size(json_object_get(json_object_get(owner, "colors"), "background")) > 1;
}

const char *key_with_row_backgrounds(const json_t *scene)
{
    const json_t *effect;
    size_t i;
    if (lists_backgrounds(scene))
        return "colors";
    json_array_foreach (json_object_get(scene, "effects"), i, effect)
        if (lists_backgrounds(effect))
            return "effects";
    return NULL;
}

const char *kernel_key_for_full(const json_t *scene)
{
    if (member_given(scene, "lanes"))
        return NULL;
    if (value_is_word(json_object_get(scene, "playfield"), "full"))
        return "playfield";
    if (key_with_row_backgrounds(scene))
        return key_with_row_backgrounds(scene);
    return any_body_is_shaded(scene) ? "bodies" : NULL;
}

static bool small_can_show(const json_t *scene)
{
    return !kernel_key_for_full(scene);
}

static bool asks_for_lanes(const json_t *scene)
{
    return json_object_get(scene, "lanes");
}

static int lane_bodies_with_room(const json_t *scene)
{
    return lane_ram_bodies(scene, any_body_is_shaded(scene));
}

/* Each target's kernels, in the order in which they are tried. */
static const struct kernel kernels[KERNEL_COUNT] = {
    {
        .id = KERNEL_LANES,
        .name = "lanes",
        .target = TARGET_VCS,
        .can_show = asks_for_lanes,
        .map_columns = 20,
        .sprite_cell = 8,
        .lanes = 2,
        .most_on_screen = 10,
        .bodies_with_room = lane_bodies_with_room,
        .defaults = "{\"max_on_screen\": 9, \"search\": {\"count\": 30, \"group\": [2, 3]},"
                    " \"body\": {\"shape\": \"circle\", \"size\": 7, \"box_size\": 5}}",
        .rule = RULE_LANES,
        .gap = 4,
        .motion = MOTION_ARCS,
        .bytes = {.drawing = 1170, .shading = 140, .effects = 110, .gaps = 250},
    },
    {
        .id = KERNEL_SMALL,
        .name = "small",
        .target = TARGET_VCS,
        .can_show = small_can_show,
        .has_one_body_color = true,
        .map_columns = 20,
        .sprite_cell = 16,
        .lanes = 1,
        .most_on_screen = 5,
        .rule = RULE_ROWS,
        .gap = 1,
        .motion = MOTION_ARCS,
        .has_saved_scenes = true,
        .bytes = {.drawing = 670, .effects = 170, .update = 240, .gaps = 150},
    },
    {
        .id = KERNEL_FULL,
        .name = "full",
        .fetches_colors_ahead = true,
        .fills_its_bank = true,
        .target = TARGET_VCS,
        .map_columns = 20,
        .sprite_cell = 16,
        .lanes = 1,
        .most_on_screen = 5,
        .rule = RULE_ROWS,
        .gap = 3,
        .least_rows = 4,
        .motion = MOTION_ARCS,
        .bytes = {.drawing = 2180, .effects = 40, .update = 240, .gaps = 150},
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

int kernel_most_on_screen(const struct kernel *kernel, const json_t *scene)
{
    return kernel->bodies_with_room
               ? int_min(kernel->most_on_screen, kernel->bodies_with_room(scene))
               : kernel->most_on_screen;
}
