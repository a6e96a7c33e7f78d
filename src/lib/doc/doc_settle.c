#include "lib/doc/doc_settle.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"
#include "lib/doc/digests.h"
#include "lib/doc/features.h"
#include "lib/doc/fit_key.h"
#include "lib/doc/scene_keys.h"
#include "lib/doc/settings.h"
#include "lib/json/value.h"
#include "lib/scene/scene.h"

bool doc_check_format(const json_t *doc, struct diag *diag)
{
    const char *format;
    if (!value_text(json_object_get(doc, "format"), AT_KEY(NULL, "format"), &format, diag))
        return false;
    if (strcmp(format, DOC_FORMAT) != 0) {
        diag_error(diag, AT_KEY(NULL, "format"), "found \"%.40s\", but this release reads \"%s\"",
                   format, DOC_FORMAT);
        return diag_hint(diag, "a document from a later release needs that release");
    }
    return features_check(member_given(doc, "requires"), diag);
}

static int depth_of(json_t *value)
{
    int deepest = 0;
    const char *key;
    json_t *child;
    size_t i;
    json_array_foreach (value, i, child)
        deepest = int_max(deepest, depth_of(child));
    json_object_foreach (value, key, child)
        deepest = int_max(deepest, depth_of(child));
    return deepest + (json_is_array(value) || json_is_object(value));
}

/* With its files inlined, since that is how the next stage will read it. */
static bool check_depth(json_t *scene, struct diag *diag)
{
    return depth_of(scene) <= MAX_NESTING ||
           diag_error(diag, AT_KEY(NULL, "scene"),
                      "lists and objects nest deeper than the limit of %d", MAX_NESTING);
}

static void list_given_keys(json_t *scene, json_t *given_keys)
{
    const char *key;
    json_t *value;
    json_object_foreach (scene, key, value)
        json_object_set_new(given_keys, key, json_true());
}

/* Quietly, since its warnings would come twice. NULL if only the settings make it valid. */
static json_t *digest_as_given(struct normalizer normalizer, const json_t *scene)
{
    struct diag ignored = {0};
    normalizer.diag = &ignored;
    normalizer.decided_keys = NULL;
    json_t *normal = scene_normalize(&normalizer, scene);
    json_t *digests = normal ? digests_of(normal) : NULL;
    json_decref(normal);
    return digests;
}

static bool find_stale_use(const json_t *doc, const json_t *digests, enum stage reader,
                           struct stale_key *stale)
{
    return digests_find_stale(digests, json_object_get(doc, "scene"), doc_sections(doc), reader,
                              stale);
}

static bool settle_scene(json_t *doc, const struct doc_source *source,
                         struct normalizer *normalizer)
{
    struct diag *diag = normalizer->diag;
    const struct settings *settings = source->settings ? source->settings : &(struct settings){0};
    json_t *given = json_object_get(doc, "scene");
    if (!value_object(given, AT_KEY(NULL, "scene"), diag))
        return false;
    json_t *before =
        settings->count && doc_sections(doc) ? digest_as_given(*normalizer, given) : NULL;
    json_t *normal =
        settings_apply(settings, given, diag) ? scene_normalize(normalizer, given) : NULL;
    if (source->given_keys)
        list_given_keys(given, source->given_keys);
    struct stale_key stale;
    bool ok = normal && json_object_set_new(doc, "scene", normal) == 0 &&
              check_depth(normal, diag) &&
              (!find_stale_use(doc, before, source->reader, &stale) ||
               settings_refuse(settings, &stale, diag));
    json_decref(before);
    return ok;
}

/* An edit may be meant, such as new pegs behind the same falls, so it is no error. */
static void warn_of_edits(const json_t *doc, enum stage reader, struct diag *diag)
{
    struct stale_key stale;
    if (!find_stale_use(doc, json_object_get(doc, "digests"), reader, &stale))
        return;
    const char *user = stage_facts(stale.user)->name;
    const char *list = digests_list_named_by(json_object_get(doc, "scene"), &stale);
    if (list)
        diag_warn(diag, AT_SCENE(stale.key),
                  "this changed after %s used it, or names in .scene.%s did, so that it now means "
                  "other %s; run %s again to apply it",
                  user, list, list, user);
    else
        diag_warn(diag, AT_SCENE(stale.key),
                  "%s%s changed after %s used it; run %s again to apply it",
                  stale.member ? "the " : "this", stale.member ? stale.member : "", user, user);
}

static json_t *field_to_json(json_t *normal_scene)
{
    struct scene scene;
    scene_read(normal_scene, &scene);
    const struct field field = scene.field;
    scene_free(&scene);
    return json_pack("{si si si sf}", "width", field.width, "height", field.height, "cell",
                     field.cell, "frame_rate", field.frames_per_1000_seconds / 1000.0);
}

/* Falls that were simulated in another field are stale, unless they are about to be replaced. */
static bool settle_field(json_t *doc, enum stage reader, struct diag *diag)
{
    json_t *field = field_to_json(json_object_get(doc, "scene"));
    json_t *old = json_object_get(doc, "field"), *value;
    bool is_bound =
        reader > STAGE_SIMULATE && doc_sections(doc) & (SECTION_FALLS | SECTION_SEGMENTS);
    bool ok = true;
    const char *key;
    json_object_foreach (field, key, value) {
        const json_t *was = json_object_get(old, key);
        if (ok && is_bound && json_is_number(was) &&
            json_number_value(was) != json_number_value(value)) {
            diag_error(diag, AT_KEY(AT_KEY(NULL, "field"), key),
                       "the falls were made for %g, but the scene now gives %g",
                       json_number_value(was), json_number_value(value));
            ok = diag_hint(diag, "run simulate again");
        }
    }
    json_object_update_missing(field, old);
    json_object_set_new(doc, "field", field);
    return ok;
}

bool doc_settle(json_t *doc, const struct doc_source *source, struct normalizer *normalizer)
{
    if (source->given_keys)
        normalizer->decided_keys = source->given_keys;
    if (!settle_scene(doc, source, normalizer) ||
        !settle_field(doc, source->reader, normalizer->diag))
        return false;
    warn_of_edits(doc, source->reader, normalizer->diag);
    if (!(doc_sections(doc) & (SECTION_FALLS | SECTION_SEGMENTS)))
        imply_fit(json_object_get(doc, "scene"), normalizer->diag->part > 0,
                  normalizer->decided_keys);
    return true;
}
