#include "lib/effects/effects_rule.h"

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/json/value.h"

enum { MAX_EFFECTS = 100, SLOWEST_CYCLE = 255 };

/* A palette has no rows. */
static json_t *unless_palette(struct normalizer *normalizer, json_t *value, bool needs_rows,
                              const struct place *at)
{
    if (!value || !needs_rows || !normalizer->target->sprites_have_palettes)
        return value;
    diag_error(normalizer->diag, at, "the %s target cannot colour a row by itself, as this needs",
               normalizer->target->name);
    return normalized(value, diag_hint(normalizer->diag, "it can fade, change colours, cycle the "
                                                         "pegs' colours, and flash on the beat"));
}

static json_t *background_rule(struct normalizer *normalizer, const json_t *value,
                               const struct place *at)
{
    return unless_palette(normalizer, normalize_colors(normalizer, value, at),
                          json_array_size(value) > 1, at);
}

static json_t *direction_rule(struct normalizer *normalizer, const json_t *value,
                              const struct place *at)
{
    return normalize_word(normalizer, value, (const char *const[]){"in", "out", NULL}, at);
}

static json_t *colors_rule(struct normalizer *normalizer, const json_t *value,
                           const struct place *at)
{
    static const struct key keys[] = {{"background", NULL, .rule = background_rule},
                                      {"pegs", NULL, .rule = normalize_colors},
                                      {0}};
    json_t *colors = normalize_object(normalizer, value, NULL, keys, at);
    return normalized(
        colors, colors && (member_given(colors, "background") || member_given(colors, "pegs") ||
                           diag_error(normalizer->diag, at, "give \"background\" or \"pegs\"")));
}

static json_t *layer_rule(struct normalizer *normalizer, const json_t *value,
                          const struct place *at)
{
    return normalize_word(normalizer, value, (const char *const[]){"pegs", "background", NULL}, at);
}

static json_t *cause_rule(struct normalizer *normalizer, const json_t *value,
                          const struct place *at)
{
    json_t *cause =
        normalize_word(normalizer, value, (const char *const[]){"hit", "beat", NULL}, at);
    if (!value_is_word(cause, "beat") || json_object_get(normalizer->scene, "sync"))
        return unless_palette(normalizer, cause, value_is_word(cause, "hit"), at);
    diag_error(normalizer->diag, at, "this takes its beats from \"sync\", and the scene has none");
    return normalized(cause, diag_hint(normalizer->diag,
                                       "\"sync\": {\"frames\": 24} has a beat every 24 frames"));
}

#define FRAME(fallback)                                                                            \
    {                                                                                              \
        "frame", fallback, .least = 0, .most = MAX_SHOW_FRAMES, .is_whole = true                   \
    }
#define FRAMES(fallback)                                                                           \
    {                                                                                              \
        "frames", fallback, .least = 1, .most = MAX_SHOW_FRAMES, .is_whole = true                  \
    }

/* Each is known by its first key. */
static const struct key kinds[][5] = {
    {{"fade", "", .rule = direction_rule}, FRAME(NULL), FRAMES("32")},
    {{"colors", "", .rule = colors_rule}, FRAME("0")},
    {{"cycle", "", .rule = layer_rule},
     {"every", "4", .least = 1, .most = SLOWEST_CYCLE, .is_whole = true},
     FRAME(NULL),
     FRAMES(NULL)},
    {{"flash", "", .rule = cause_rule}, FRAME(NULL), FRAMES(NULL)},
};

static json_t *effect_rule(struct normalizer *normalizer, const json_t *value,
                           const struct place *at)
{
    static const char *const names[] = {"fade",  "colors", "cycle",  "flash",
                                        "every", "frame",  "frames", NULL};
    if (!value_known_keys(value, at, names, normalizer->diag))
        return NULL;
    const struct key *keys = NULL;
    int count = 0;
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (member_given(value, kinds[i][0].name)) {
            keys = kinds[i];
            count++;
        }
    if (count == 1) {
        json_t *given = members_given(value);
        json_t *effect = normalize_object(normalizer, given, NULL, keys, at);
        json_decref(given);
        return effect;
    }
    diag_error(normalizer->diag, at,
               "an effect is an object with %s of \"fade\", \"colors\", \"cycle\" and \"flash\"",
               count ? "only one" : "one");
    diag_hint(normalizer->diag, "for example [{\"fade\": \"in\"}, {\"flash\": \"hit\"}]");
    return NULL;
}

static bool has_list(const json_t *holder, const char *layer)
{
    return json_array_size(json_object_get(json_object_get(holder, "colors"), layer)) > 1;
}

static void warn_of_still_cycles(const struct normalizer *normalizer, const json_t *list,
                                 const struct place *at)
{
    const json_t *effect, *other;
    size_t i, j;
    json_array_foreach (list, i, effect) {
        const char *layer = json_string_value(json_object_get(effect, "cycle"));
        bool is_still = layer && !has_list(normalizer->scene, layer);
        json_array_foreach (list, j, other)
            is_still = is_still && !has_list(other, layer);
        if (is_still)
            diag_warn(normalizer->diag, AT_INDEX(at, i),
                      "a cycle of one colour shows nothing; make \"colors.%s\" a list", layer);
    }
}

json_t *effects_normalize(struct normalizer *normalizer, const json_t *value,
                          const struct place *at)
{
    json_t *list = normalize_list(normalizer, value, 0, MAX_EFFECTS, effect_rule, at);
    if (normalizer->diag->input_is_scene)
        warn_of_still_cycles(normalizer, list, at);
    if (!list || json_array_size(list) > 0)
        return list;
    json_decref(list);
    return json_null();
}

json_t *transition_normalize(struct normalizer *normalizer, const json_t *value,
                             const struct place *at)
{
    json_t *word =
        normalize_word(normalizer, value, (const char *const[]){"fade", "cut", "wipe", NULL}, at);
    return unless_palette(normalizer, word, value_is_word(word, "wipe"), at);
}
