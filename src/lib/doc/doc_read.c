/* From whatever a stage is given to a document whose scene is in normal form. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "lib/doc/doc_settle.h"
#include "lib/doc/parts_read.h"
#include "lib/json/jsontext.h"
#include "lib/json/value.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "lib/pegs/peg_picture.h"
#include "lib/pegs/pegmap.h"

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

static bool is_member(const struct place *at, const char *key)
{
    return at && at->key && strcmp(at->key, key) == 0;
}

static bool is_item_of(const struct place *at, const char *key)
{
    return at && !at->key && is_member(at->parent, key);
}

/* Whether the member belongs to the document itself, or to one of its parts. */
static bool is_section(const struct place *member)
{
    const struct place *owner = member->parent;
    return !owner || (is_item_of(owner, "parts") && !owner->parent->parent);
}

/* Only fall.c, segment.c and separation.c read these. */
static bool holds_packed_table(const struct place *at)
{
    static const char *const in_lists[][2] = {
        {"falls", "path"}, {"falls", "hits"}, {"segments", "frames"}, {"segments", "hits"}};
    for (int i = 0; i < COUNT_OF(in_lists); i++)
        if (is_member(at, in_lists[i][1]) && is_item_of(at->parent, in_lists[i][0]))
            return is_section(at->parent->parent);
    return is_member(at, "matrix") && is_member(at->parent, "separation") && is_section(at->parent);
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
    json_t *value = jsontext_parse_packed(text, NULL, holds_packed_table, diag);
    if (!value || !json_is_object(value))
        return normalized(value,
                          value && value_mismatch(value, NULL, "a scene or a document", diag));
    if (!json_object_get(value, "format") && !json_object_get(value, "scene"))
        return wrap_scene(value, diag);
    return normalized(value, doc_check_format(value, diag));
}

/* A picture is left for the key "pegs" to read, by a path from its own folder. */
static json_t *parse_input(const char *path, struct buffer *text, struct normalizer *normalizer)
{
    struct diag *diag = normalizer->diag;
    if (!path || !peg_picture_is_named(path))
        return encoding_decode(text, NULL, diag) ? parse_text(text, normalizer) : NULL;
    normalizer->bare_map_file = diag->file;
    json_t *name = json_string_nocheck(path + path_folder_length(path));
    return wrap_scene(json_pack("{so}", "pegs", name), diag);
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
    json_t *doc = parse_input(source->path, text, &normalizer);
    buffer_free(text);
    if (doc && !normalizer.bare_map_file)
        file_set_kind(source->path, diag->input_is_scene ? FILE_SCENE : FILE_DOCUMENT);
    const bool ok =
        doc && (parts_are_given(doc, source) ? parts_read : doc_settle)(doc, source, &normalizer);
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
