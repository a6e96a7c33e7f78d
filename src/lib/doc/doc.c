#include "lib/doc/doc.h"

#include "lib/doc/digests.h"
#include "lib/json/pretty.h"
#include "lib/os/file.h"

unsigned doc_parts(const json_t *doc)
{
    unsigned parts = 0;
    for (unsigned part = PART_FALLS; part <= PART_SCRIPT; part <<= 1) {
        const json_t *value = json_object_get(doc, stage_that_adds(part)->key);
        if (value && !json_is_null(value))
            parts |= part;
    }
    return parts;
}

static void drop_parts(json_t *doc, unsigned parts)
{
    for (unsigned part = PART_FALLS; part <= PART_SCRIPT; part <<= 1)
        if (parts & part)
            json_object_del(doc, stage_that_adds(part)->key);
}

void doc_set_part(json_t *doc, enum part part, json_t *value)
{
    const struct stage_facts *stage = stage_that_adds(part);
    drop_parts(doc, stage->dependents);
    json_object_set_new(doc, stage->key, value);
}

void doc_set_drops(json_t *doc, json_t *drops)
{
    drop_parts(doc, stage_facts(STAGE_SEARCH)->dependents);
    json_object_set_new(json_object_get(doc, "scene"), "drops", drops);
}

static bool is_document(const json_t *value)
{
    return json_object_get(value, "format") && json_object_get(value, "scene");
}

bool doc_write(const json_t *doc, const char *path, struct diag *diag)
{
    struct buffer text = {0};
    json_t *stamped = json_copy((json_t *)doc);
    if (is_document(doc))
        json_object_set_new(stamped, "digests", digests_of(json_object_get(doc, "scene")));
    pretty_print(stamped, &text);
    json_decref(stamped);
    bool ok = file_write(path, text.data, text.size, diag);
    buffer_free(&text);
    return ok;
}
