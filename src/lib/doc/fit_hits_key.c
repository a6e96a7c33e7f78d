#include "lib/doc/fit_hits_key.h"

#include "lib/effects/effects.h"
#include "lib/scene/groups.h"
#include "lib/scene/scene.h"

/* Listed drops may meet their times, or fit their room, with no other frames. */
static bool must_keep_frames(const struct scene *scene)
{
    const bool is_timed = scene->cue_count > 0 || scene->sync.source != SYNC_NONE ||
                          scene->kernel->rule != RULE_ROWS || groups_are_used(scene->json);
    const bool has_size =
        scene->search_count == SEARCH_FILL || scene->max_bytes > 0 || scene->rom_bytes > 0;
    return scene->drop_count > 0 && (is_timed || has_size);
}

/* A scene with "max_bytes" is for an export, which marks every hit. */
static bool gains_by_it(const struct scene *scene)
{
    return scene->kernel->motion == MOTION_ARCS && (scene->has_sound || scene->max_bytes > 0) &&
           !effects_flash_hits(scene);
}

void imply_fit_hits(json_t *json, json_t *decided_keys)
{
    if (json_object_get(json, "fit_hits"))
        return;
    struct scene scene;
    scene_read(json, &scene);
    const bool is_implied = gains_by_it(&scene) && !must_keep_frames(&scene);
    scene_free(&scene);
    if (is_implied) {
        json_object_set_new(json, "fit_hits", json_true());
        json_object_set_new(decided_keys, "fit_hits", json_true());
    }
}
