#include "lib/doc/features.h"

#include <string.h>

#include "lib/effects/effects.h"
#include "lib/json/value.h"
#include "lib/pegs/pegmap.h"
#include "lib/scene/groups.h"
#include "lib/target/kernel.h"
#include "lib/vcs/scroller.h"

static bool needs_full_kernel(const json_t *scene)
{
    return kernel_key_for_full(scene);
}

static const struct feature {
    const char *name;                     /* NULL ends the list */
    bool (*is_used)(const json_t *scene); /* NULL: if the scene has a key of that name */
} features[] = {
    {"parts", NULL},
    {"lanes", NULL},
    {"groups", groups_are_used},
    {"full_kernel", needs_full_kernel},
    {"effects", effects_are_used},
    {"scroller", scroller_is_used},
    {"scenery", pegmap_has_scenery},
    {0},
};

json_t *features_required(const json_t *scene)
{
    json_t *names = json_array();
    for (const struct feature *feature = features; feature->name; feature++)
        if (feature->is_used ? feature->is_used(scene) : !!json_object_get(scene, feature->name))
            json_array_append_new(names, json_string(feature->name));
    if (json_array_size(names) > 0)
        return names;
    json_decref(names);
    return NULL;
}

static bool is_known(const char *name)
{
    const struct feature *feature = features;
    while (feature->name && strcmp(feature->name, name) != 0)
        feature++;
    return feature->name;
}

bool features_check(const json_t *names, struct diag *diag)
{
    if (names && !json_is_array(names))
        return value_mismatch(names, AT_KEY(NULL, "requires"), "a list of names", diag);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const struct place *at = AT_ITEM("requires", i);
        const char *name;
        if (!value_text(json_array_get(names, i), at, &name, diag))
            return false;
        if (!is_known(name)) {
            diag_error(diag, at, "this release does not know the feature \"%.40s\"", name);
            return diag_hint(diag, "use the release that wrote the document");
        }
    }
    return true;
}
