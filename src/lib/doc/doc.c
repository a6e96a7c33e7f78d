#include "lib/doc/doc.h"

#include "lib/doc/digests.h"
#include "lib/doc/features.h"
#include "lib/json/pretty.h"
#include "lib/os/file.h"
#include "lib/show/parts.h"

static bool is_document(const json_t *value)
{
    return json_object_get(value, "format") && json_object_get(value, "scene");
}

/* A copy with what follows from the scene, for the stages that are still to read it. */
static json_t *stamped(const json_t *doc)
{
    const json_t *scene = json_object_get(doc, "scene");
    json_t *copy = json_copy((json_t *)doc), *parts = json_copy(doc_parts(doc));
    json_object_del(copy, "requires");
    if (parts) {
        for (size_t i = 0; i < json_array_size(parts); i++)
            json_array_set_new(parts, i, stamped(json_array_get(parts, i)));
        json_object_set_new(copy, "parts", parts);
        json_object_set_new(copy, "requires", json_pack("[s]", "parts"));
    } else {
        json_object_set_new(copy, "digests", digests_of(scene));
        json_object_set_new(copy, "requires", features_required(scene));
    }
    return copy;
}

bool doc_write(const json_t *doc, const char *path, struct diag *diag)
{
    struct buffer text = {0};
    json_t *value = is_document(doc) ? stamped(doc) : json_incref((json_t *)doc);
    pretty_print(value, &text);
    json_decref(value);
    bool ok = file_write_kind(path, is_document(doc) ? FILE_DOCUMENT : FILE_SCENE, &text, diag);
    buffer_free(&text);
    return ok;
}
