#include "lib/show/sections.h"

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
