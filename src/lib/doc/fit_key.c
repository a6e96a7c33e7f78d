#include "lib/doc/fit_key.h"

#include "lib/effects/effects.h"
#include "lib/scene/scene.h"

enum { MANY_FALLS = 24 }; /* from about here, hit events save more than their code takes */
enum { STRONG_GRAVITY = 360 };

/* A scene with "max_bytes" is for an export, which marks every hit. */
static bool expects_hit_events(const struct scene *scene, bool is_part)
{
    const bool shares_rom = is_part || scene->max_bytes > 0;
    const bool has_many_falls = scene->search_count == SEARCH_FILL ||
                                scene->search_count == SEARCH_AS_NEEDED ||
                                scene->search_count >= MANY_FALLS;
    return (scene->has_sound || scene->max_bytes > 0) && effects_allow_hit_events(scene) &&
           (!shares_rom || has_many_falls);
}

/* NULL for the default. */
static const char *best_fit(const struct scene *scene, bool is_part)
{
    if (scene->kernel->motion != MOTION_ARCS)
        return NULL;
    if (expects_hit_events(scene, is_part))
        return "hits";
    return scene->gravity >= STRONG_GRAVITY ? "thorough" : NULL;
}

void imply_fit(json_t *json, bool is_part, json_t *decided_keys)
{
    if (json_object_get(json, "fit") || json_array_size(json_object_get(json, "drops")) > 0)
        return;
    struct scene scene;
    scene_read(json, &scene);
    const char *fit = best_fit(&scene, is_part);
    scene_free(&scene);
    if (fit) {
        json_object_set_new(json, "fit", json_string(fit));
        json_object_set_new(decided_keys, "fit", json_true());
    }
}
