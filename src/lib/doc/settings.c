#include "lib/doc/settings.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/buffer.h"
#include "lib/base/memory.h"
#include "lib/os/path.h"

enum { MAX_STEPS = 8, LONGEST_PATH = 128 };

/* An assignment, split. */
struct setting {
    char text[LONGEST_PATH];
    const char *steps[MAX_STEPS];
    int step_count;
    const char *value;
};

static bool split(const char *assignment, struct setting *setting)
{
    int length = (int)strcspn(assignment, "=");
    char *rest;
    snprintf(setting->text, sizeof setting->text, "%.*s", length, assignment);
    setting->value = assignment + length + 1;
    for (char *step = strtok_r(setting->text, ".[]", &rest); step;
         step = strtok_r(NULL, ".[]", &rest)) {
        if (setting->step_count == MAX_STEPS)
            return false;
        setting->steps[setting->step_count++] = step;
    }
    return setting->step_count > 0 && length < LONGEST_PATH;
}

static bool ends_in(const struct setting *setting, const char *key)
{
    return strcmp(setting->steps[setting->step_count - 1], key) == 0;
}

static bool is_index(const char *step)
{
    return step[strspn(step, "0123456789")] == '\0';
}

/* JSON if it reads as JSON, else a string. A path is from the current folder, as in any option. */
static json_t *value_of(const struct setting *setting)
{
    json_t *value = json_loads(setting->value, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, NULL);
    if (!value)
        value = json_string(setting->value);
    bool is_path = (setting->step_count == 1 && ends_in(setting, "pegs")) ||
                   ends_in(setting, "music") || ends_in(setting, "png");
    if (is_path && json_is_string(value) && !path_is_absolute(json_string_value(value))) {
        char *path = path_make_absolute(json_string_value(value));
        json_string_set_nocheck(value, path);
        free(path);
    }
    return value;
}

static json_t *child_of(const json_t *parent, const char *step)
{
    return is_index(step) ? json_array_get(parent, (size_t)strtoull(step, NULL, 10))
                          : json_object_get(parent, step);
}

/* Takes over `child`. An index may be one past the list's end. */
static bool set_child(json_t *parent, const char *step, json_t *child)
{
    if (!is_index(step))
        return json_object_set_new(parent, step, child) == 0;
    size_t index = (size_t)strtoull(step, NULL, 10);
    return (index == json_array_size(parent) ? json_array_append_new(parent, child)
                                             : json_array_set_new(parent, index, child)) == 0;
}

static bool assign(const struct setting *setting, json_t *parent)
{
    int last = setting->step_count - 1;
    for (int i = 0; i < last; i++) {
        const json_t *child = child_of(parent, setting->steps[i]);
        if ((!child || json_is_null(child)) &&
            !set_child(parent, setting->steps[i],
                       is_index(setting->steps[i + 1]) ? json_array() : json_object()))
            return false;
        parent = child_of(parent, setting->steps[i]);
    }
    return set_child(parent, setting->steps[last], value_of(setting));
}

bool settings_apply(const struct settings *settings, json_t *scene, struct diag *diag)
{
    for (int i = 0; i < settings->count; i++) {
        struct setting setting = {0};
        if (!split(settings->assignments[i], &setting) || !assign(&setting, scene)) {
            diag_error(diag, NULL, "--set %s: the scene has no such place",
                       settings->assignments[i]);
            return diag_hint(diag, "write the key as tv, search.count or bodies[0].size");
        }
    }
    if (settings->seed)
        json_object_set_new(scene, "seed", json_string(settings->seed));
    return true;
}

bool settings_refuse(const struct settings *settings, const struct stale_key *stale,
                     struct diag *diag)
{
    const char *user = stage_facts(stale->user)->name;
    struct buffer options = {0};
    bool is_named = false; /* not so when text takes rows from the pegs, say */
    for (int i = 0; i < settings->count; i++) {
        buffer_format(&options, " --set %s", settings->assignments[i]);
        is_named =
            is_named || strncmp(settings->assignments[i], stale->key, strlen(stale->key)) == 0;
    }
    if (is_named)
        diag_error(diag, AT_SCENE(stale->key), "it is too late to change %s%s: %s has used it",
                   stale->member ? "the " : "this", stale->member ? stale->member : "", user);
    else
        diag_error(diag, NULL, "it is too late for%s: that changes \"%s\", which %s has used",
                   buffer_text(&options), stale->key, user);
    /* A part's settings have lost their parts[N], without which they would change every part. */
    diag_hint(diag, "run %s again with%s", user,
              diag->part ? " the same --set" : buffer_text(&options));
    buffer_free(&options);
    return false;
}
