#include "lib/scene/groups.h"

#include "lib/base/bounds.h"

json_t *group_name_rule(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    if (json_is_integer(value))
        return json_sprintf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return normalize_text(normalizer, value, at);
}

/* `sizes` counts the drops of each group so far. */
static bool check_drop(const json_t *drop, json_t *sizes, const struct place *at, struct diag *diag)
{
    const char *group = json_string_value(json_object_get(drop, "group"));
    if (!group) {
        if (json_number_value(json_object_get(drop, "delay")) > 0 && diag->input_is_scene)
            diag_warn(diag, AT_KEY(at, "delay"),
                      "a delay counts from the start of a \"group\", and this drop has none");
        return true;
    }
    const json_int_t size = json_integer_value(json_object_get(sizes, group)) + 1;
    json_object_set_new(sizes, group, json_integer(size));
    if (size <= MAX_GROUP)
        return true;
    diag_error(diag, AT_KEY(at, "group"), "the group \"%.40s\" has more than %d drops", group,
               MAX_GROUP);
    return diag_hint(diag, "give the drops from here on another group");
}

bool groups_check(const json_t *drops, const struct place *at, struct diag *diag)
{
    json_t *sizes = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(drops); i++)
        ok = check_drop(json_array_get(drops, i), sizes, AT_INDEX(at, i), diag);
    json_decref(sizes);
    return ok;
}

bool groups_are_used(const json_t *scene)
{
    const json_t *drops = json_object_get(scene, "drops");
    for (size_t i = 0; i < json_array_size(drops); i++)
        if (json_object_get(json_array_get(drops, i), "group"))
            return true;
    return false;
}
