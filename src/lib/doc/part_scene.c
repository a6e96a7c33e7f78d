#include "lib/doc/part_scene.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/scene_keys.h"
#include "lib/json/value.h"

enum { USUAL_SECONDS = 12 };

static const char *const cartridge_keys[] = {"target",        "tv",  "rom", "music",
                                             "sound_channel", "loop"};
static const char *const length_keys[] = {"show_seconds", "show_frames", "show_patterns"};

/* Objects whose members are inherited one by one. */
static const char *const merged_keys[] = {"colors", "search"};

bool key_is_the_cartridges(const char *key, size_t length)
{
    for (int i = 0; i < COUNT_OF(cartridge_keys); i++)
        if (strlen(cartridge_keys[i]) == length && strncmp(cartridge_keys[i], key, length) == 0)
            return true;
    return false;
}

static json_t *cartridge_keys_of(const json_t *scene)
{
    json_t *keys = json_object();
    for (int i = 0; i < COUNT_OF(cartridge_keys); i++)
        json_object_set(keys, cartridge_keys[i], member_given(scene, cartridge_keys[i]));
    return keys;
}

json_t *cartridge_keys_normalize(struct normalizer *normalizer, const json_t *outer)
{
    json_t *given = cartridge_keys_of(outer);
    json_object_set_new(given, "pegs", json_array());
    json_t *normal = scene_normalize(normalizer, given);
    json_t *keys = normal ? cartridge_keys_of(normal) : NULL;
    json_decref(normal);
    json_decref(given);
    return keys;
}

static bool has_length(const json_t *scene)
{
    for (int i = 0; i < COUNT_OF(length_keys); i++)
        if (member_given(scene, length_keys[i]))
            return true;
    return false;
}

void part_scene_forget_length(json_t *part)
{
    for (int i = 0; i < COUNT_OF(length_keys); i++)
        json_object_del(part, length_keys[i]);
}

void part_scene_inherit(json_t *part, json_t *outer)
{
    json_t *defaults = json_copy(outer);
    json_object_del(defaults, "parts");
    json_object_del(defaults, "comment");
    json_object_del(defaults, "$schema");
    for (int i = 0; i < COUNT_OF(cartridge_keys); i++)
        json_object_del(defaults, cartridge_keys[i]);
    if (has_length(part))
        part_scene_forget_length(defaults);
    json_t *own_copy = json_deep_copy(defaults);
    for (int i = 0; i < COUNT_OF(merged_keys); i++)
        json_object_update_missing(json_object_get(part, merged_keys[i]),
                                   json_object_get(own_copy, merged_keys[i]));
    json_object_update_missing(part, own_copy);
    json_decref(own_copy);
    json_decref(defaults);
}

/* In normal form, so that one song by two paths is the same. */
static bool agrees(struct normalizer normalizer, json_t *cartridge, const char *key, json_t *own)
{
    if (json_equal(own, json_object_get(cartridge, key)))
        return true;
    json_t *changed = json_copy(cartridge);
    json_object_set(changed, key, own);
    normalizer.diag = &(struct diag){0};
    json_t *normal = cartridge_keys_normalize(&normalizer, changed);
    const bool is_same = json_equal(normal, cartridge);
    json_decref(normal);
    json_decref(changed);
    return is_same;
}

void part_scene_bind(struct normalizer *normalizer, json_t *part, json_t *cartridge, int start)
{
    for (int i = 0; i < COUNT_OF(cartridge_keys); i++) {
        const char *key = cartridge_keys[i];
        json_t *own = member_given(part, key);
        const bool is_as_played = strcmp(key, "loop") == 0 && json_is_false(own);
        if (own && !is_as_played && !agrees(*normalizer, cartridge, key, own))
            diag_warn(
                normalizer->diag, AT_SCENE(key),
                "ignored in a part, since the whole cartridge has one; set it beside \"parts\"");
        json_object_del(part, key);
    }
    json_object_update(part, cartridge);
    json_object_set_new(part, "loop", json_false());
    if (!member_given(part, "transition"))
        json_object_set_new(part, "transition", json_string("fade"));
    json_object_set_new(part, "music_start", json_integer(start));
}

bool part_scene_fix_length(struct normalizer *normalizer, json_t *part)
{
    const json_t *given = member_given(part, "show_seconds");
    double seconds = USUAL_SECONDS;
    if (member_given(part, "show_frames") || member_given(part, "show_patterns"))
        return true;
    if (given && !value_number(given, AT_SCENE("show_seconds"), 0, MAX_SHOW_SECONDS, &seconds,
                               normalizer->diag))
        return false;
    const int64_t frames =
        ceil_div(scaled(seconds, 1000) * normalizer->tv->frames_per_1000_seconds, 1000 * 1000);
    json_object_set_new(part, "show_frames", json_integer(int_max((int)frames, 1)));
    return true;
}
