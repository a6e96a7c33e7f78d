#include "lib/doc/parts_read.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/doc/doc_settle.h"
#include "lib/doc/part_files.h"
#include "lib/doc/part_scene.h"
#include "lib/doc/scene_keys.h"
#include "lib/doc/settings.h"
#include "lib/json/value.h"
#include "lib/show/parts.h"

enum { NO_PART = -1 };

struct parts_reader {
    const struct doc_source *source;
    struct normalizer *normalizer;
    struct settings settings; /* all of them */
    json_t *outer;            /* the scene as it was given */
    json_t *cartridge;        /* its keys, in normal form */
    int start;                /* of the next part */
};

bool parts_are_given(const json_t *doc, const struct doc_source *source)
{
    for (int i = 0; source->settings && i < source->settings->count; i++)
        if (strncmp(source->settings->assignments[i], "parts=", strlen("parts=")) == 0)
            return true;
    return member_given(doc, "parts") || member_given(json_object_get(doc, "scene"), "parts");
}

/* The part whose key an assignment sets, as in parts[2].gravity=200. *rest is then that key on. */
static int part_of_setting(const char *assignment, const char **rest)
{
    const size_t start = strlen("parts");
    if (strncmp(assignment, "parts", start) != 0 || strspn(assignment + start, "[.") != 1)
        return NO_PART;
    char *end;
    const unsigned long index = strtoul(assignment + start + 1, &end, 10);
    *rest = end + strspn(end, "].");
    return end > assignment + start + 1 && **rest != '=' && index < MAX_PARTS ? (int)index
                                                                              : NO_PART;
}

/* A document's parts have all their keys already, so there a general setting goes to each. */
static struct settings settings_for(const struct parts_reader *reader, int part)
{
    const bool is_scene = reader->normalizer->diag->input_is_scene;
    struct settings chosen = {.seed = (part == NO_PART) == is_scene ? reader->settings.seed : NULL};
    for (int i = 0; i < reader->settings.count; i++) {
        const char *whole = reader->settings.assignments[i], *rest = NULL;
        const int named = part_of_setting(whole, &rest);
        const bool is_outer = is_scene || key_is_the_cartridges(whole, strcspn(whole, "=.["));
        if (named != NO_PART ? named == part : (part == NO_PART) == is_outer)
            chosen.assignments[chosen.count++] = named != NO_PART ? rest : whole;
    }
    return chosen;
}

static bool check_settings(const struct parts_reader *reader, int count, struct diag *diag)
{
    for (int i = 0; i < reader->settings.count; i++) {
        const char *rest;
        if (part_of_setting(reader->settings.assignments[i], &rest) >= count)
            return diag_error(diag, NULL, "--set %s: the parts are numbered 0 to %d",
                              reader->settings.assignments[i], count - 1);
    }
    return true;
}

static json_t *note_keys(json_t *scene, json_t *given_keys)
{
    const char *key;
    json_t *value;
    json_object_foreach (scene, key, value)
        json_object_set_new(given_keys, key, json_true());
    return given_keys;
}

/* Notes what was given, which for a part leaves out the cartridge's keys. */
static void note_part_keys(const struct parts_reader *reader, json_t *scene)
{
    json_t *keys = note_keys(scene, json_pack("{sb}", "show_frames", true)), *value;
    const char *key;
    json_object_foreach (reader->cartridge, key, value)
        json_object_del(keys, key);
    json_array_append_new(json_object_get(reader->source->given_keys, "parts"), keys);
}

/* The part as a document whose scene is whole but not yet normalized, or NULL. */
static json_t *part_of_scene(struct parts_reader *reader, json_t *given,
                             const struct settings *settings)
{
    struct normalizer *normalizer = reader->normalizer;
    json_t *scene = json_is_string(given) ? part_file_read(normalizer, given) : json_incref(given);
    json_t *doc = json_pack("{ss so}", "format", DOC_FORMAT, "scene", scene);
    if (!doc || (!json_is_object(scene) &&
                 !value_mismatch(scene, NULL, "a scene, or the path of one", normalizer->diag)))
        return normalized(doc, false);
    part_scene_inherit(scene, reader->outer);
    for (int i = 0; i < settings->count; i++)
        if (strncmp(settings->assignments[i], "show_", strlen("show_")) == 0)
            part_scene_forget_length(scene);
    const bool ok = settings_apply(settings, scene, normalizer->diag);
    note_part_keys(reader, scene);
    return normalized(doc, ok && part_scene_fix_length(normalizer, scene));
}

static json_t *part_of_document(const struct parts_reader *reader, json_t *doc)
{
    struct diag *diag = reader->normalizer->diag;
    json_t *scene = json_object_get(doc, "scene");
    if (!value_object(doc, NULL, diag) || !doc_check_format(doc, diag) ||
        !value_object(scene, AT_KEY(NULL, "scene"), diag))
        return NULL;
    if (doc_parts(doc)) {
        diag_error(diag, AT_KEY(NULL, "parts"), "a part cannot have parts of its own");
        return NULL;
    }
    if (!member_given(scene, "sync")) /* then no stage has used its place in the song */
        json_object_del(json_object_get(doc, "digests"), "music_start");
    return json_incref(doc);
}

static int length_of(const json_t *part, enum stage reader)
{
    const json_t *played = json_object_get(json_object_get(part, "script"), "length");
    const json_t *asked = json_object_get(json_object_get(part, "scene"), "show_frames");
    const double length = json_number_value(played && reader > STAGE_SHUFFLE ? played : asked);
    return length >= 0 && length <= MAX_SHOW_FRAMES ? (int)length : 0;
}

static json_t *read_part(struct parts_reader *reader, json_t *given, int index)
{
    struct normalizer *normalizer = reader->normalizer;
    const bool is_scene = normalizer->diag->input_is_scene;
    const struct settings settings = settings_for(reader, index);
    json_t *part =
        is_scene ? part_of_scene(reader, given, &settings) : part_of_document(reader, given);
    if (!part)
        return NULL;
    part_scene_bind(normalizer, json_object_get(part, "scene"), reader->cartridge, reader->start);
    const struct doc_source source = {.reader = reader->source->reader,
                                      .settings = is_scene ? NULL : &settings};
    normalizer->decided_keys = json_array_get(doc_parts(reader->source->given_keys), (size_t)index);
    if (!doc_settle(part, &source, normalizer))
        return normalized(part, false);
    /* A size that "fill" implies for one show is not the cartridge's. */
    json_object_set(json_object_get(part, "scene"), "rom",
                    json_object_get(reader->cartridge, "rom"));
    reader->start += length_of(part, source.reader);
    return normalized(part, reader->start <= MAX_SHOW_FRAMES ||
                                diag_error(normalizer->diag, NULL,
                                           "it ends at frame %d, but a show's limit is %d frames",
                                           reader->start, MAX_SHOW_FRAMES));
}

/* A document that jq put together from others may have no scene of its own. */
static json_t *outer_scene(json_t *doc)
{
    json_t *first = json_object_get(json_array_get(doc_parts(doc), 0), "scene");
    json_t *outer = member_given(doc, "scene");
    if (outer)
        return json_incref(outer);
    outer = json_is_object(first) ? json_copy(first) : json_object();
    json_object_del(outer, "loop");
    return outer;
}

/* Here, or a misspelt one would be blamed on the first part. */
static bool check_outer_keys(const json_t *outer, struct diag *diag)
{
    const char **names = NEW_ARRAY(const char *, scene_key_count() + 1);
    for (int i = 0; i < scene_key_count(); i++)
        names[i] = scene_key_name(i);
    const bool ok = value_known_keys(outer, AT_KEY(NULL, "scene"), names, diag);
    free(names);
    return ok;
}

static bool read_outer(struct parts_reader *reader, const json_t *doc)
{
    struct diag *diag = reader->normalizer->diag;
    const struct settings settings = settings_for(reader, NO_PART);
    if (!value_object(reader->outer, AT_KEY(NULL, "scene"), diag) ||
        !settings_apply(&settings, reader->outer, diag) || !check_outer_keys(reader->outer, diag) ||
        !(reader->cartridge = cartridge_keys_normalize(reader->normalizer, reader->outer)))
        return false;
    if (!reader->normalizer->target->plays_parts) {
        diag_error(diag, AT_KEY(NULL, "parts"), "the %s target cannot honour \"parts\"",
                   reader->normalizer->target->name);
        return diag_hint(diag, "build each part as a scene of its own");
    }
    /* What a setting changes is not the part's own doing, and so draws no warning. */
    for (int i = 0; i < settings.count; i++)
        for (size_t p = 0; p < json_array_size(doc_parts(doc)); p++)
            json_object_deln(json_object_get(json_array_get(doc_parts(doc), p), "scene"),
                             settings.assignments[i], strcspn(settings.assignments[i], "=.["));
    json_object_set_new(note_keys(reader->outer, reader->source->given_keys), "parts",
                        json_array());
    return true;
}

static bool read_list(struct parts_reader *reader, const json_t *given, json_t *parts)
{
    struct diag *diag = reader->normalizer->diag;
    const int count = (int)json_array_size(given);
    bool ok = value_array(given, AT_KEY(NULL, "parts"), 1, MAX_PARTS, diag) &&
              check_settings(reader, count, diag);
    for (int i = 0; ok && i < count; i++) {
        diag->part = 1 + i;
        ok = json_array_append_new(parts, read_part(reader, json_array_get(given, (size_t)i), i)) ==
             0;
    }
    diag->part = 0;
    return ok;
}

bool parts_read(json_t *doc, const struct doc_source *source, struct normalizer *normalizer)
{
    struct parts_reader reader = {source, normalizer, .outer = outer_scene(doc)};
    if (source->settings)
        reader.settings = *source->settings;
    const json_t *holder = normalizer->diag->input_is_scene ? reader.outer : doc;
    json_t *parts = json_array();
    const bool ok = read_outer(&reader, doc) && read_list(&reader, doc_parts(holder), parts);
    json_object_set_new(doc, "parts", parts);
    json_object_set_new(doc, "scene", reader.cartridge);
    json_decref(reader.outer);
    return ok;
}
