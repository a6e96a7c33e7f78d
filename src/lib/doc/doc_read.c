/* From whatever a stage is given to a document whose scene is in normal form. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/digests.h"
#include "lib/doc/doc.h"
#include "lib/doc/features.h"
#include "lib/doc/settings.h"
#include "lib/json/jsontext.h"
#include "lib/json/value.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "lib/scene/pegmap.h"
#include "lib/scene/scene.h"
#include "lib/scene/scene_keys.h"

static bool check_format(const json_t *doc, struct diag *diag)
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

static json_t *wrap_scene(json_t *scene, struct diag *diag)
{
    diag->input_is_scene = true;
    return json_pack("{ss so}", "format", DOC_FORMAT, "scene", scene);
}

static json_t *parse_bare_map(const struct buffer *text, struct normalizer *normalizer)
{
    struct diag *diag = normalizer->diag;
    const char *start = buffer_text(text);
    if (text->size > MAX_PEG_MAP_BYTES) {
        diag_error(diag, NULL, "it is not JSON, and a peg map's limit is %d MiB",
                   MAX_PEG_MAP_BYTES >> 20);
        return NULL;
    }
    if (pegmap_is_only_a_title(start)) { /* as is jq's null */
        diag_error(diag, NULL, "found \"%.*s\", which is no peg map, scene or document",
                   int_min((int)strcspn(start, "\n"), LONGEST_QUOTE), start);
        return NULL;
    }
    normalizer->bare_map_file = diag->file;
    return wrap_scene(json_pack("{so}", "pegs", pegmap_split(start)), diag);
}

static json_t *parse_text(struct buffer *text, struct normalizer *normalizer)
{
    struct diag *diag = normalizer->diag;
    const char *start = buffer_text(text);
    if (start[strspn(start, " \t\n")] == '\0') {
        diag_error(diag, NULL, "the input is empty");
        return NULL;
    }
    if (!jsontext_is_json(start))
        return parse_bare_map(text, normalizer);
    json_t *value = jsontext_parse(text, NULL, diag);
    if (!value || !json_is_object(value))
        return normalized(value,
                          value && value_mismatch(value, NULL, "a scene or a document", diag));
    if (!json_object_get(value, "format") && !json_object_get(value, "scene"))
        return wrap_scene(value, diag);
    return normalized(value, check_format(value, diag));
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
    diag_warn(diag, AT_SCENE(stale.key), "%s%s changed after %s used it; run %s again to apply it",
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

static void name_input(const struct doc_source *source, struct diag *diag)
{
    snprintf(diag->file, sizeof diag->file, "%s", source->path ? source->path : "<stdin>");
    diag->input_is_scene = false;
}

/* With its closing slash; empty for the current folder. */
static char *folder_of(const char *path)
{
    bool is_stream = !path || strcmp(path, "/dev/stdin") == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    return is_stream ? memory_format("%s", "")
                     : memory_format("%.*s", path_folder_length(path), path);
}

/* Takes over `text`. */
static json_t *read_bytes(const struct doc_source *source, struct buffer *text, struct diag *diag)
{
    char *folder = folder_of(source->path);
    struct normalizer normalizer = {
        .folder = folder,
        .named_files = source->named_files ? json_incref(source->named_files) : json_array(),
        .diag = diag,
    };
    json_t *doc = encoding_decode(text, NULL, diag) ? parse_text(text, &normalizer) : NULL;
    buffer_free(text);
    if (doc && !normalizer.bare_map_file)
        file_set_kind(source->path, diag->input_is_scene ? FILE_SCENE : FILE_DOCUMENT);
    bool ok =
        doc && settle_scene(doc, source, &normalizer) && settle_field(doc, source->reader, diag);
    if (ok)
        warn_of_edits(doc, source->reader, diag);
    json_decref(normalizer.named_files);
    free(folder);
    return normalized(doc, ok);
}

json_t *doc_parse(const struct doc_source *source, const void *bytes, size_t size,
                  struct diag *diag)
{
    struct buffer text = {0};
    name_input(source, diag);
    buffer_add(&text, bytes, size);
    return read_bytes(source, &text, diag);
}

json_t *doc_read(const struct doc_source *source, struct diag *diag)
{
    struct buffer text = {0};
    name_input(source, diag);
    return file_read(source->path, MAX_INPUT_BYTES, &text, diag) ? read_bytes(source, &text, diag)
                                                                 : NULL;
}
