#include "lib/keys/normalize.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/value.h"
#include "lib/os/disk.h"
#include "lib/os/path.h"
#include "lib/target/color.h"

enum { MAX_KEYS = 48 };

json_t *normalized(json_t *value, bool ok)
{
    if (!ok)
        json_decref(value);
    return ok ? value : NULL;
}

const struct kernel *normalizer_kernel(const struct normalizer *normalizer)
{
    return kernel_for(normalizer->target, normalizer->scene);
}

const char *normalizer_path(struct normalizer *normalizer, const json_t *value,
                            const struct place *at)
{
    const char *name = json_string_value(value);
    if (!name || !*name) {
        value_mismatch(value, at, "a file's path", normalizer->diag);
        return NULL;
    }
    char *path = memory_format("%s%s", path_is_absolute(name) ? "" : normalizer->folder, name);
    if (disk_look_up(path).type == DISK_MISSING) /* it may have been written on Windows */
        for (char *c = path + strlen(path) - strlen(name); (c = strchr(c, '\\'));)
            *c = '/';
    json_t *kept = json_string_nocheck(path);
    json_array_append_new(normalizer->named_files, kept);
    free(path);
    if (disk_look_up(json_string_value(kept)).type != DISK_MISSING)
        return json_string_value(kept);
    diag_error(normalizer->diag, at, "cannot read \"%s\": %s", json_string_value(kept),
               strerror(errno));
    diag_hint(normalizer->diag, "a path starts from the scene's folder, or for standard input "
                                "from the current one");
    return NULL;
}

static json_t *normalize_value(struct normalizer *normalizer, const json_t *value,
                               const struct key *key, const struct place *at)
{
    struct diag *diag = normalizer->diag;
    double number;
    int whole;
    if (key->rule)
        return key->rule(normalizer, value, at);
    if (key->is_whole)
        return value_int(value, at, (int)key->least, (int)key->most, &whole, diag)
                   ? json_integer(whole)
                   : NULL;
    return value_number(value, at, key->least, key->most, &number, diag) ? number_to_json(number)
                                                                         : NULL;
}

static bool refuse_key(const struct normalizer *normalizer, const char *name,
                       const struct place *at)
{
    diag_error(normalizer->diag, AT_KEY(at, name), "the %s target cannot honour \"%s\"",
               normalizer->target->name, name);
    return diag_hint(normalizer->diag, "remove the key");
}

static bool normalize_key(struct normalizer *normalizer, const json_t *given,
                          const json_t *defaults, const struct key *key, json_t *object,
                          const struct place *at)
{
    const json_t *value = member_given(given, key->name);
    if (key->targets && !(key->targets & ONLY_ON(normalizer->target->id)))
        return !value || refuse_key(normalizer, key->name, at);
    if (!value)
        value = json_object_get(defaults, key->name);
    if (!value && !key->fallback)
        return true;
    json_t *fallback = value ? NULL : json_loads(key->fallback, JSON_DECODE_ANY, NULL);
    json_t *normal =
        normalize_value(normalizer, value ? value : fallback, key, AT_KEY(at, key->name));
    json_decref(fallback);
    if (normal && !json_is_null(normal))
        json_object_set_new(object, key->name, normal);
    return normal;
}

bool normalize_keys(struct normalizer *normalizer, const json_t *given, const json_t *defaults,
                    const struct key *keys, json_t *object, const struct place *at)
{
    json_t *comment = json_object_get(given, "comment");
    if (comment)
        json_object_set(object, "comment", comment);
    for (; keys->name; keys++)
        if (!normalize_key(normalizer, given, defaults, keys, object, at))
            return false;
    return true;
}

json_t *normalize_object(struct normalizer *normalizer, const json_t *given, const json_t *defaults,
                         const struct key *keys, const struct place *at)
{
    const char *names[MAX_KEYS + 1] = {0};
    for (int i = 0; keys[i].name; i++)
        names[i] = keys[i].name;
    json_t *object = json_object();
    return normalized(object, value_known_keys(given, at, names, normalizer->diag) &&
                                  normalize_keys(normalizer, given, defaults, keys, object, at));
}

json_t *normalize_list(struct normalizer *normalizer, const json_t *given, int least, int most,
                       normalize_rule *rule, const struct place *at)
{
    json_t *list = json_array();
    bool ok = value_array(given, at, least, most, normalizer->diag);
    for (size_t i = 0; ok && i < json_array_size(given); i++)
        ok = !json_array_append_new(list,
                                    rule(normalizer, json_array_get(given, i), AT_INDEX(at, i)));
    return normalized(list, ok);
}

json_t *normalize_word(struct normalizer *normalizer, const json_t *given, const char *const *words,
                       const struct place *at)
{
    int index;
    return value_choice(given, at, words, &index, normalizer->diag) ? json_string(words[index])
                                                                    : NULL;
}

json_t *normalize_span(struct normalizer *normalizer, const json_t *given, double least,
                       double most, const struct place *at)
{
    struct diag *diag = normalizer->diag;
    double first, second;
    if (!value_array(given, at, 2, 2, diag) ||
        !value_number(json_array_get(given, 0), AT_INDEX(at, 0), least, most, &first, diag) ||
        !value_number(json_array_get(given, 1), AT_INDEX(at, 1), first, most, &second, diag))
        return NULL;
    return json_pack("[oo]", number_to_json(first), number_to_json(second));
}

json_t *normalize_bool(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    bool truth;
    return value_bool(value, at, &truth, normalizer->diag) ? json_boolean(truth) : NULL;
}

json_t *normalize_text(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    const char *text;
    return value_text(value, at, &text, normalizer->diag) ? json_string(text) : NULL;
}

json_t *normalize_color(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    return color_normalize(value, normalizer->tv->palette, at, normalizer->diag);
}

json_t *normalize_colors(struct normalizer *normalizer, const json_t *value, const struct place *at)
{
    return json_is_array(value)
               ? normalize_list(normalizer, value, 1, MAX_COLORS, normalize_color, at)
               : normalize_color(normalizer, value, at);
}
