#include "lib/doc/digests.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/bytes.h"
#include "lib/base/memory.h"
#include "lib/doc/scene_keys.h"
#include "lib/json/pretty.h"
#include "lib/scene/scene_lists.h"

enum { LONGEST_NAME = 64 };

/* Among the digests of a scene that needs the full kernel. */
#define FULL_KERNEL "kernel"

/* Members of a list's items that a later stage uses than the rest of the list. */
static const struct stale_key late_members[] = {
    {"bodies", "angles", STAGE_QUANTIZE}, /* which draws the sprites again */
    {"bodies", "color", STAGE_SHUFFLE},
    {"bodies", "shading", STAGE_ROMLINK}, /* but see needs_wider_gap */
    {"drops", "color", STAGE_SHUFFLE},
};

/* Every use in turn; false after the last. */
static bool use_at(int index, struct stale_key *use, char name[LONGEST_NAME])
{
    int late = index - scene_key_count();
    if (late >= COUNT_OF(late_members))
        return false;
    *use = late >= 0 ? late_members[late]
                     : (struct stale_key){scene_key_name(index), NULL, scene_key_user(index)};
    snprintf(name, LONGEST_NAME, "%s%s%s", use->key, use->member ? "." : "",
             use->member ? use->member : "");
    return true;
}

static void drop_unused_members(json_t *object, const char *key)
{
    json_object_del(object, "comment");
    json_object_del(object, "name");
    for (int i = 0; i < COUNT_OF(late_members); i++)
        if (strcmp(late_members[i].key, key) == 0)
            json_object_del(object, late_members[i].member);
}

/* Members that name an item of another list. It is the item that counts, and not its name. */
static const struct reference {
    const char *key, *member, *list;
} references[] = {{"drops", "body", "bodies"}, {"cues", "drop", "drops"}};

static void number_references(const json_t *scene, const char *key, json_t *item)
{
    for (const struct reference *to = references; to < references + COUNT_OF(references); to++) {
        const json_t *name = strcmp(to->key, key) == 0 ? json_object_get(item, to->member) : NULL;
        if (json_is_string(name))
            json_object_set_new(item, to->member,
                                json_integer(list_find(json_object_get(scene, to->list), name)));
    }
}

const char *digests_list_named_by(const json_t *scene, const struct stale_key *stale)
{
    const json_t *item;
    size_t i;
    for (const struct reference *to = references; to < references + COUNT_OF(references); to++) {
        if (stale->member || strcmp(to->key, stale->key) != 0 ||
            json_array_size(json_object_get(scene, to->list)) < 2)
            continue;
        json_array_foreach (json_object_get(scene, to->key), i, item)
            if (json_is_string(json_object_get(item, to->member)))
                return to->list;
    }
    return NULL;
}

/* These copy only as deep as they change, since a scene may list thousands of drops. */
static json_t *used_item(const json_t *scene, const struct stale_key *use, json_t *item,
                         bool by_name)
{
    if (use->member) {
        json_t *member = json_object_get(item, use->member);
        return member ? json_incref(member) : json_null();
    }
    json_t *copy = json_copy(item);
    if (!by_name)
        number_references(scene, use->key, copy);
    drop_unused_members(copy, use->key);
    return copy;
}

static json_t *used_value(const json_t *scene, const struct stale_key *use, bool by_name)
{
    json_t *value = json_copy(json_object_get(scene, use->key)), *item;
    size_t i;
    drop_unused_members(value, use->key);
    json_array_foreach (value, i, item)
        json_array_set_new(value, i, used_item(scene, use, item, by_name));
    return value ? value : json_null();
}

/* Of text that equal values share. */
static json_t *digest(const json_t *scene, const struct stale_key *use, bool by_name)
{
    json_t *value = used_value(scene, use, by_name);
    struct buffer text = {0};
    pretty_print(value, &text);
    const uint32_t hash = bytes_hash(EMPTY_HASH, text.data, text.size);
    buffer_free(&text);
    json_decref(value);
    return json_sprintf("%08" PRIx32, hash);
}

json_t *digests_of(const json_t *scene)
{
    json_t *digests = json_object();
    struct stale_key use;
    char name[LONGEST_NAME];
    for (int i = 0; use_at(i, &use, name); i++)
        if (use.user != STAGE_ROMLINK)
            json_object_set_new(digests, name, digest(scene, &use, false));
    if (kernel_key_for_full(scene))
        json_object_set_new(digests, FULL_KERNEL, json_string("00000001"));
    return digests;
}

/* Release 1.0 took references by name, and its documents must still agree with themselves. */
static bool matches(const json_t *was, const json_t *scene, const struct stale_key *use)
{
    bool is_same = false;
    for (int by_name = 0; by_name <= 1 && !is_same; by_name++) {
        json_t *now = digest(scene, use, by_name);
        is_same = json_equal(was, now);
        json_decref(now);
    }
    return is_same;
}

static bool is_in_use(const struct stale_key *use, unsigned sections, enum stage reader)
{
    const struct stage_facts *user = stage_facts(use->user);
    return use->user < reader && sections & (user->section | user->dependents);
}

/* Colours are for romlink, unless they call for a kernel that keeps bodies further apart. */
static bool needs_wider_gap(const json_t *before, const json_t *scene, unsigned sections,
                            enum stage reader, struct stale_key *stale)
{
    *stale = (struct stale_key){kernel_key_for_full(scene), "kernel", STAGE_SEPMATRIX};
    return before && is_in_use(stale, sections, reader) && stale->key &&
           !json_object_get(before, FULL_KERNEL);
}

bool digests_find_stale(const json_t *before, const json_t *scene, unsigned sections,
                        enum stage reader, struct stale_key *stale)
{
    char name[LONGEST_NAME];
    for (int i = 0; use_at(i, stale, name); i++) {
        const json_t *was = json_object_get(before, name);
        if (is_in_use(stale, sections, reader) && was && !matches(was, scene, stale))
            return true;
    }
    return needs_wider_gap(before, scene, sections, reader, stale);
}
