#include "common/doc.h"

#include "common/file.h"
#include "common/layout.h"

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

bool doc_write(const json_t *doc, const char *path, struct diag *diag)
{
    struct buffer text = {0};
    layout_json(doc, &text);
    bool ok = file_write(path, text.data, text.size, diag);
    buffer_free(&text);
    return ok;
}
