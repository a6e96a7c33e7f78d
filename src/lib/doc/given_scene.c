#include "lib/doc/given_scene.h"

#include <string.h>

#include "lib/scene/search_keys.h"
#include "lib/show/parts.h"

json_t *scene_as_given(const json_t *doc, const json_t *given_keys)
{
    json_t *scene = json_object(), *full = json_object_get(doc, "scene"), *value;
    json_t *decided = search_fill_keys(full);
    const char *key;
    json_object_foreach (full, key, value)
        if (json_object_get(given_keys, key) || strcmp(key, "drops") == 0 ||
            json_object_get(decided, key))
            json_object_set_new(scene, key, json_deep_copy(value));
    json_decref(decided);
    search_omit_defaults(scene);
    size_t i;
    json_t *parts = doc_parts(doc) ? json_array() : NULL;
    json_array_foreach (doc_parts(doc), i, value)
        json_array_append_new(parts,
                              scene_as_given(value, json_array_get(doc_parts(given_keys), i)));
    json_object_set_new(scene, "parts", parts);
    return scene;
}
