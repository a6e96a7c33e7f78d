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

struct piecewise_output {
    struct diag *diag;
    bool ok;
};

static void write_piece(const struct buffer *piece, void *context)
{
    struct piecewise_output *output = context;
    output->ok = output->ok && file_write(NULL, piece->data, piece->size, output->diag);
}

/* The next stage takes in each piece while this one prints another. */
static bool write_to_stdout(const json_t *value, struct diag *diag)
{
    struct piecewise_output output = {diag, true};
    pretty_print_pieces(value, write_piece, &output);
    return output.ok;
}

static bool write_to_file(const json_t *value, const char *path, struct diag *diag)
{
    struct buffer text = {0};
    pretty_print(value, &text);
    bool ok = file_write_kind(path, is_document(value) ? FILE_DOCUMENT : FILE_SCENE, &text, diag);
    buffer_free(&text);
    return ok;
}

bool doc_write(const json_t *doc, const char *path, struct diag *diag)
{
    json_t *value = is_document(doc) ? stamped(doc) : json_incref((json_t *)doc);
    bool ok = path ? write_to_file(value, path, diag) : write_to_stdout(value, diag);
    json_decref(value);
    return ok;
}
