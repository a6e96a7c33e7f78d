#include "lib/doc/scene_keys.h"

#include <string.h>

#include "lib/base/bounds.h"
#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/coco3/camera.h"
#include "lib/coco3/tiles.h"
#include "lib/effects/effects_rule.h"
#include "lib/json/value.h"
#include "lib/pegs/pegmap.h"
#include "lib/scene/lanes_key.h"
#include "lib/scene/scene_lists.h"
#include "lib/scene/search_keys.h"
#include "lib/sync/sync_rule.h"
#include "lib/vcs/scroller.h"
#include "lib/vcs/song_rule.h"
#include "lib/vcs/text_fold.h"

#define RULE(name)                                                                                 \
    static json_t *name(struct normalizer *normalizer, const json_t *value, const struct place *at)

#define VCS_ONLY .targets = ONLY_ON(TARGET_VCS)
#define COCO3_ONLY .targets = ONLY_ON(TARGET_COCO3)

#ifdef WITHOUT_BOX2D
#define DEFAULT_ENGINE "\"fixed\""
#else
#define DEFAULT_ENGINE "\"box2d\""
#endif

enum { MAX_WORDS = 8 };

/* Every whole number up to here survives jq and JavaScript. */
static const double LARGEST_SEED = 9007199254740991.0;

RULE(target_rule)
{
    const char *names[TARGET_COUNT + 1] = {0};
    for (int id = 0; id < TARGET_COUNT; id++)
        names[id] = target_at(id)->name;
    json_t *name = normalize_word(normalizer, value, names, at);
    if (name) {
        normalizer->target = target_named(json_string_value(name));
        normalizer->defaults = json_loads(normalizer->target->defaults, 0, NULL);
    }
    return name;
}

RULE(tv_rule)
{
    const char *names[MAX_WORDS] = {0};
    for (int i = 0; normalizer->target->tvs[i].name; i++)
        names[i] = normalizer->target->tvs[i].name;
    json_t *name = normalize_word(normalizer, value, names, at);
    if (name)
        normalizer->tv = target_tv_named(normalizer->target, json_string_value(name));
    return name;
}

RULE(rom_rule)
{
    const char *names[MAX_WORDS] = {"auto"};
    for (int i = 0; normalizer->target->rom_sizes[i].name; i++)
        names[i + 1] = normalizer->target->rom_sizes[i].name;
    return normalize_word(normalizer, value, names, at);
}

RULE(ram_rule)
{
    return normalize_word(normalizer, value,
                          (const char *const[]){"auto", "least", "128k", "512k", NULL}, at);
}

RULE(playfield_rule)
{
    return normalize_word(normalizer, value,
                          (const char *const[]){"repeat", "mirror", "full", NULL}, at);
}

RULE(edges_rule)
{
    return normalize_word(normalizer, value, (const char *const[]){"wrap", "wall", NULL}, at);
}

/* Those of the outer scene never come here, since doc_read takes each by itself. */
RULE(parts_rule)
{
    (void)value;
    diag_error(normalizer->diag, at, "a part cannot have parts of its own");
    return NULL;
}

RULE(engine_rule)
{
    return normalize_word(normalizer, value, (const char *const[]){"box2d", "fixed", NULL}, at);
}

RULE(fit_rule)
{
    return normalize_word(normalizer, value,
                          (const char *const[]){"quick", "thorough", "hits", NULL}, at);
}

RULE(seed_rule)
{
    double seed;
    if (!value_number(value, at, 0, LARGEST_SEED, &seed, normalizer->diag))
        return NULL;
    json_t *whole = number_to_json(seed);
    return normalized(whole, json_is_integer(whole) ||
                                 value_mismatch(value, at, "a whole number", normalizer->diag));
}

RULE(on_screen_rule)
{
    int count;
    return value_int(value, at, 1, normalizer_kernel(normalizer)->most_on_screen, &count,
                     normalizer->diag)
               ? json_integer(count)
               : NULL;
}

RULE(background_rule)
{
    if (!json_is_array(value) || normalizer->target->has_row_backgrounds)
        return normalize_colors(normalizer, value, at);
    diag_error(normalizer->diag, at, "found a list, but the %s target has one background colour",
               normalizer->target->name);
    diag_hint(normalizer->diag, "give one colour, or draw the background with \"tiles\"");
    return NULL;
}

RULE(colors_rule)
{
    static const struct key keys[] = {{"background", "", .rule = background_rule},
                                      {"pegs", "", .rule = normalize_colors},
                                      {"text", NULL, .rule = normalize_colors, VCS_ONLY},
                                      {"strip", NULL, .rule = normalize_color, VCS_ONLY},
                                      {"border", NULL, .rule = normalize_color, COCO3_ONLY},
                                      {0}};
    const json_t *defaults = json_object_get(normalizer->defaults, "colors");
    return normalize_object(normalizer, value, defaults, keys, at);
}

/* In the order in which they are checked: a rule may look at the keys above it. */
static const struct scene_key {
    enum stage user;
    struct key key;
} scene_keys[] = {
    {STAGE_SIMULATE, {"target", "\"vcs\"", .rule = target_rule}},
    {STAGE_SIMULATE, {"tv", "", .rule = tv_rule}},
    {STAGE_SIMULATE, {"lanes", NULL, .rule = lanes_normalize, VCS_ONLY}},
    {STAGE_SIMULATE, {"playfield", NULL, .rule = playfield_rule, VCS_ONLY}},
    {STAGE_SIMULATE, {"edges", "", .rule = edges_rule}},
    {STAGE_SIMULATE, {"engine", DEFAULT_ENGINE, .rule = engine_rule}},
    {STAGE_SIMULATE, {"gravity", "", .least = 1, .most = MAX_GRAVITY}},
    {STAGE_ROMLINK, {"seed", "1", .rule = seed_rule}}, /* any stage may set it */
    {STAGE_ROMLINK, {"sound", "false", .rule = normalize_bool}},
    {STAGE_ROMLINK, {"sound_channel", NULL, .least = 0, .most = 1, .is_whole = true, VCS_ONLY}},
    {STAGE_ROMLINK, {"music", NULL, .rule = song_normalize, VCS_ONLY}},
    {STAGE_SHUFFLE, {"music_start", NULL, .least = 0, .most = MAX_SHOW_FRAMES, .is_whole = true}},
    {STAGE_SHUFFLE, {"sync", NULL, .rule = sync_normalize}},
    {STAGE_ROMLINK,
     {"text", NULL, .rule = text_normalize, VCS_ONLY}}, /* "field" guards the strip's rows */
    {STAGE_ROMLINK, {"text_style", NULL, .rule = scroller_normalize_style, VCS_ONLY}},
    {STAGE_ROMLINK, {"text_speed", NULL, .rule = scroller_normalize_speed, VCS_ONLY}},
    {STAGE_ROMLINK, {"text_frames", "128", .rule = text_normalize_frames, VCS_ONLY}},
    {STAGE_SIMULATE, {"pegs", "", .rule = pegmap_normalize}},
    {STAGE_SIMULATE, {"bodies", "", .rule = bodies_normalize}},
    {STAGE_SIMULATE, {"drops", "[]", .rule = drops_normalize}},
    {STAGE_SEARCH, {"search", "", .rule = search_normalize}},
    {STAGE_QUANTIZE, {"tolerance", "0.75", .least = 0.5, .most = MAX_TOLERANCE}},
    {STAGE_QUANTIZE, {"fit", NULL, .rule = fit_rule}},
    {STAGE_SHUFFLE, {"max_on_screen", "", .rule = on_screen_rule}},
    {STAGE_SHUFFLE, {"show_seconds", "58", .least = 0, .most = MAX_SHOW_SECONDS}},
    {STAGE_SHUFFLE, {"show_frames", NULL, .least = 1, .most = MAX_SHOW_FRAMES, .is_whole = true}},
    {STAGE_SHUFFLE, {"spread", NULL, .rule = normalize_bool}},
    {STAGE_ROMLINK, {"show_patterns", NULL, .rule = song_patterns_normalize, VCS_ONLY}},
    {STAGE_SHUFFLE, {"loop", "true", .rule = normalize_bool}},
    {STAGE_SHUFFLE, {"cues", "[]", .rule = cues_normalize}},
    {STAGE_SHUFFLE, {"camera", NULL, .rule = camera_normalize, COCO3_ONLY}},
    {STAGE_ROMLINK, {"tiles", NULL, .rule = tiles_normalize, COCO3_ONLY}},
    {STAGE_ROMLINK, {"ram", NULL, .rule = ram_rule, COCO3_ONLY}},
    {STAGE_ROMLINK, {"pose_percent", NULL, .least = 0, .most = 90, .is_whole = true, COCO3_ONLY}},
    {STAGE_ROMLINK, {"rom", "\"auto\"", .rule = rom_rule}},
    {STAGE_ROMLINK,
     {"max_bytes", NULL, .least = 1, .most = MAX_EXPORT_BYTES, .is_whole = true, VCS_ONLY}},
    {STAGE_ROMLINK, {"colors", "", .rule = colors_rule}},
    {STAGE_ROMLINK, {"parts", NULL, .rule = parts_rule}},
    {STAGE_ROMLINK, {"effects", NULL, .rule = effects_normalize}},
    {STAGE_ROMLINK, {"transition", NULL, .rule = transition_normalize}},
    {STAGE_ROMLINK, {"$schema", NULL, .rule = normalize_text}},
};

int scene_key_count(void)
{
    return COUNT_OF(scene_keys);
}

const char *scene_key_name(int index)
{
    return scene_keys[index].key.name;
}

enum stage scene_key_user(int index)
{
    return scene_keys[index].user;
}

json_t *scene_normalize(struct normalizer *normalizer, const json_t *scene)
{
    const struct place *at = AT_KEY(NULL, "scene");
    const char *names[COUNT_OF(scene_keys) + 1] = {0};
    for (int i = 0; i < COUNT_OF(scene_keys); i++)
        names[i] = scene_keys[i].key.name;

    normalizer->given = scene;
    normalizer->scene = json_object();
    normalizer->target = NULL;
    normalizer->defaults = NULL;
    bool ok = value_known_keys(scene, at, names, normalizer->diag);
    for (int i = 0; ok && i < COUNT_OF(scene_keys); i++)
        ok = normalize_keys(normalizer, scene, normalizer->defaults,
                            (const struct key[]){scene_keys[i].key, {0}}, normalizer->scene, at);
    json_decref(normalizer->defaults);
    ok = ok && lanes_check(normalizer->scene, normalizer->diag);
    if (ok)
        search_imply_fill_keys(normalizer->scene);
    return normalized(normalizer->scene, ok);
}
