#include "lib/doc/doc.h"

#include "lib/doc/digests.h"
#include "lib/doc/features.h"
#include "lib/json/pretty.h"
#include "lib/os/file.h"

unsigned doc_sections(const json_t *doc)
{
    unsigned sections = 0;
    for (unsigned section = SECTION_FALLS; section <= SECTION_SCRIPT; section <<= 1) {
        const json_t *value = json_object_get(doc, stage_that_adds(section)->key);
        if (value && !json_is_null(value))
            sections |= section;
    }
    return sections;
}

static void drop_sections(json_t *doc, unsigned sections)
{
    for (unsigned section = SECTION_FALLS; section <= SECTION_SCRIPT; section <<= 1)
        if (sections & section)
            json_object_del(doc, stage_that_adds(section)->key);
}

void doc_set_section(json_t *doc, enum section section, json_t *value)
{
    const struct stage_facts *stage = stage_that_adds(section);
    drop_sections(doc, stage->dependents);
    json_object_set_new(doc, stage->key, value);
}

void doc_set_drops(json_t *doc, json_t *drops)
{
    drop_sections(doc, stage_facts(STAGE_SEARCH)->dependents);
    json_object_set_new(json_object_get(doc, "scene"), "drops", drops);
}

static bool is_document(const json_t *value)
{
    return json_object_get(value, "format") && json_object_get(value, "scene");
}

/* Sets what follows from the scene, for the stages that are still to read it. */
static void stamp(json_t *doc)
{
    const json_t *scene = json_object_get(doc, "scene");
    json_object_set_new(doc, "digests", digests_of(scene));
    json_object_del(doc, "requires");
    json_object_set_new(doc, "requires", features_required(scene));
}

bool doc_write(const json_t *doc, const char *path, struct diag *diag)
{
    struct buffer text = {0};
    json_t *stamped = json_copy((json_t *)doc);
    if (is_document(doc))
        stamp(stamped);
    pretty_print(stamped, &text);
    json_decref(stamped);
    bool ok = file_write_kind(path, is_document(doc) ? FILE_DOCUMENT : FILE_SCENE, &text, diag);
    buffer_free(&text);
    return ok;
}
