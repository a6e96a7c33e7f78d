#include "lib/doc/part_files.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/encoding.h"
#include "lib/json/jsontext.h"
#include "lib/os/file.h"
#include "lib/os/path.h"

static void rebase_path(json_t *object, const char *key, const char *file)
{
    const char *path = json_string_value(json_object_get(object, key));
    if (path && *path && !path_is_absolute(path))
        json_object_set_new(object, key,
                            json_sprintf("%.*s%s", path_folder_length(file), file, path));
}

static void rebase_paths(json_t *scene, const char *file)
{
    json_t *body;
    size_t i;
    rebase_path(scene, "pegs", file);
    rebase_path(scene, "music", file);
    json_array_foreach (json_object_get(scene, "bodies"), i, body)
        rebase_path(json_object_get(body, "shape"), "png", file);
}

static bool is_picture(const struct buffer *bytes)
{
    return strncmp(buffer_text(bytes), "\x89PNG", 4) == 0;
}

static json_t *parse(struct buffer *text, const char *file, const json_t *name, struct diag *diag)
{
    if (!is_picture(text) && !encoding_decode(text, file, diag))
        return NULL;
    if (is_picture(text) || !jsontext_is_json(buffer_text(text)))
        return json_pack("{sO}", "pegs", name);
    json_t *scene = jsontext_parse(text, file, diag);
    if (!scene)
        return NULL;
    rebase_paths(scene, json_string_value(name));
    if (json_is_object(scene) && !json_object_get(scene, "format"))
        return scene;
    diag_error_in(diag, file, 0, 0, "a part must be a scene, and this is not one");
    return normalized(scene, diag_hint(diag, "jq .scene takes the scene out of a document"));
}

json_t *part_file_read(struct normalizer *normalizer, const json_t *path)
{
    const char *file = normalizer_path(normalizer, path, NULL);
    struct buffer text = {0};
    if (!file || !file_read(file, MAX_INPUT_BYTES, &text, normalizer->diag))
        return NULL;
    /* As it was found, which may be with slashes where the scene has backslashes. */
    json_t *name = json_string(file + strlen(file) - json_string_length(path));
    json_t *scene = parse(&text, file, name, normalizer->diag);
    json_decref(name);
    buffer_free(&text);
    return scene;
}
