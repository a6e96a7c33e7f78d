#include "pegfall/studio/actions.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/doc/doc.h"
#include "lib/doc/given_scene.h"
#include "lib/json/number_table.h"
#include "lib/json/pretty.h"
#include "lib/json/value.h"
#include "lib/scene/scene_lists.h"
#include "pegfall/pipeline.h"
#include "pegfall/studio/replies.h"
#include "pegfall/studio/scene_facts.h"
#include "preview/stats.h"
#include "search/search.h"
#include "simulate/simulate.h"

struct studio_task {
    const json_t *request;
    json_t *doc, *given_keys;
    int part; /* the one that is being edited; 0 in an ordinary document */
};

static int part_count(const json_t *doc)
{
    return doc_parts(doc) ? (int)json_array_size(doc_parts(doc)) : 1;
}

static json_t *part_at(json_t *doc, int index)
{
    return doc_parts(doc) ? json_array_get(doc_parts(doc), (size_t)index) : doc;
}

static json_t *scene_key(const json_t *doc, const char *key)
{
    return json_object_get(json_object_get(doc, "scene"), key);
}

/* A scene that is downloaded then names the engine, so the command line makes the same ROM. */
static bool use_fixed_engine(json_t *part, void *given_keys, struct diag *diag)
{
    if (value_is_word(scene_key(part, "engine"), "fixed"))
        return true;
    diag_warn(diag, AT_SCENE("engine"),
              "this scene is for Box2D, and the studio has only the fixed engine, so its falls "
              "will differ; the scene that you download names the fixed engine");
    json_object_set_new(json_object_get(part, "scene"), "engine", json_string("fixed"));
    json_object_set_new(part_at(given_keys, diag->part - 1), "engine", json_true());
    return true;
}

static bool check_playable(const json_t *doc, struct diag *diag)
{
    if (!diag->input_is_scene) {
        diag_error(diag, NULL, "this is a document, and the studio edits scenes");
        return diag_hint(diag, "jq .scene takes the scene out of a document");
    }
    if (value_is_word(scene_key(doc, "target"), target_at(TARGET_VCS)->name))
        return true;
    diag_error(diag, AT_SCENE("target"), "the studio has only an Atari 2600 to play it on");
    return diag_hint(diag, "pegfall build makes its cartridge");
}

static bool describe(struct studio_task *task, struct diag *diag)
{
    (void)diag;
    json_t *parts = json_array(), *given = scene_as_given(task->doc, task->given_keys);
    for (int i = 0; i < part_count(task->doc); i++)
        json_array_append_new(parts, scene_facts(part_at(task->doc, i)));
    struct buffer text = {0};
    pretty_print(given, &text);
    reply_send("scene", json_pack("{so so ss}", "parts", parts, "cartridgeKeys",
                                  scene_facts_cartridge_keys(), "inlined", buffer_text(&text)));
    buffer_free(&text);
    json_decref(given);
    return true;
}

static json_t *bytes_to_json(const struct buffer *bytes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < bytes->size; i++)
        json_array_append_new(list, json_integer(bytes->data[i]));
    return list;
}

/* `part` is ALL_PARTS for the whole cartridge, whose use of room is sent after a failure too. */
static bool send_rom(json_t *doc, int part, struct diag *diag)
{
    struct production production;
    struct cartridge cartridge = {0};
    struct playback playback = {0};
    const bool ok = production_open(&production, doc, SECTION_SCRIPT, 0, diag) &&
                    cartridge_link_production(&production, &cartridge, diag) &&
                    playback_open(&playback, &production, diag);
    if (part == ALL_PARTS && cartridge.usage.rom_bytes > 0)
        reply_send("usage",
                   json_pack("{si si si ss}", "size", cartridge.usage.rom_bytes, "used",
                             cartridge.usage.used_bytes, "excess", cartridge.usage.excess_bytes,
                             "map", buffer_text(&cartridge.map)));
    if (ok)
        reply_send("rom", json_pack("{si so so sb}", "part", part, "bytes",
                                    bytes_to_json(&cartridge.image), "stats",
                                    stats_collect(&playback, &cartridge), "loop", production.loop));
    playback_close(&playback);
    cartridge_free(&cartridge);
    production_close(&production);
    return ok;
}

/* Its problems, if it has any, are reported with the whole. */
static void send_part_rom(json_t *doc, int part)
{
    if (doc_parts(doc))
        send_rom(part_at(doc, part), part, &(struct diag){0});
}

/* Each drop that is stuck draws a warning. */
static bool send_falls(json_t *part, void *context, struct diag *diag)
{
    (void)context;
    const bool ok =
        doc_sections(part) & SECTION_FALLS || simulate_add_stuck_falls_too(part, 1, diag);
    if (ok)
        reply_send("falls", json_pack("{si sO so}", "part", int_max(diag->part - 1, 0), "drops",
                                      scene_key(part, "drops"), "falls",
                                      tables_unpacked(json_object_get(part, "falls"))));
    return ok;
}

static bool build(struct studio_task *task, struct diag *diag)
{
    json_t *cache = json_object_get(task->request, "cache");
    describe(task, diag);
    const bool ok = pipeline_run(&(struct pipeline){SECTION_SCRIPT, 1, cache}, task->doc, diag);
    struct diag apart = *diag; /* keeps the pipeline's error */
    doc_each_part(task->doc, send_falls, NULL, &apart);
    if (!ok)
        return false;
    if (doc_parts(task->doc))
        reply_send("cache", json_pack("{sO*}", "cache", cache));
    send_part_rom(task->doc, task->part);
    if (!send_rom(task->doc, ALL_PARTS, diag))
        return false;
    for (int i = 0; i < part_count(task->doc); i++)
        if (i != task->part)
            send_part_rom(task->doc, i);
    return true;
}

/* The part that is being edited, with the request's drops in place of its own. */
static json_t *part_with_drops(const struct studio_task *task, struct diag *diag)
{
    json_t *part = doc_parts(task->doc) ? doc_find_part(task->doc, task->part, diag) : task->doc;
    struct normalizer normalizer = {.scene = json_object_get(part, "scene"), .diag = diag};
    normalizer.target = target_at(TARGET_VCS);
    normalizer.tv = target_tv_named(normalizer.target, json_string_value(scene_key(part, "tv")));
    json_t *drops =
        drops_normalize(&normalizer, json_object_get(task->request, "drops"), AT_SCENE("drops"));
    if (drops)
        doc_set_drops(part, drops);
    return drops ? part : NULL;
}

static bool trail(struct studio_task *task, struct diag *diag)
{
    json_t *part = part_with_drops(task, diag);
    return part && send_falls(part, NULL, diag);
}

static bool mend(struct studio_task *task, struct diag *diag)
{
    json_t *part = part_with_drops(task, diag);
    return part && search_mend_drops(part, diag) && send_falls(part, NULL, diag);
}

/* Replaces the drop that the request names, or else tops the list up. */
static bool search(struct studio_task *task, struct diag *diag)
{
    const char *name = json_string_value(json_object_get(task->request, "name"));
    json_t *part = part_with_drops(task, diag);
    return part && search_mend_drops(part, diag) &&
           (name ? search_replace_drop(part, name, 1, diag) : search_add_drops(part, 1, diag)) &&
           send_falls(part, NULL, diag);
}

static bool gets_through(struct simulator *simulator, const struct scene *scene, int drop)
{
    int members[MAX_GROUP];
    struct fall falls[MAX_GROUP];
    struct fall_report reports[MAX_GROUP];
    const int count = scene_group_of(scene, drop, members);
    const struct group_result result =
        simulator_run_listed(simulator, scene, members, count, falls, reports);
    for (int i = 0; i < count; i++)
        fall_free(&falls[i]);
    return result.outcome == OUTCOME_LEFT;
}

static void remove_stuck_drops(json_t *part, struct diag *diag)
{
    json_t *usable = json_array();
    struct scene scene;
    scene_read(json_object_get(part, "scene"), &scene);
    struct simulator *simulator = simulator_new(&scene, diag);
    for (int i = 0; simulator && i < scene.drop_count; i++)
        if (gets_through(simulator, &scene, i))
            json_array_append(usable, json_array_get(scene_key(part, "drops"), (size_t)i));
    simulator_free(simulator);
    scene_free(&scene);
    doc_set_drops(part, usable);
}

/* A show to watch during a long search: those of the last one's drops that still get through. */
static bool draft(struct studio_task *task, struct diag *diag)
{
    json_t *part = part_with_drops(task, diag), *scene = json_object_get(part, "scene");
    if (!part)
        return false;
    json_object_set_new(scene_key(part, "search"), "count", json_integer(0));
    json_object_set_new(scene, "cues", json_array());
    json_object_set_new(scene, "rom", json_string("auto"));
    remove_stuck_drops(part, diag);
    return pipeline_run(&(struct pipeline){SECTION_SCRIPT, 1, NULL}, part, diag) &&
           send_rom(part, task->part, diag);
}

static const struct {
    const char *name;
    bool (*run)(struct studio_task *task, struct diag *diag);
} actions[] = {{"describe", describe}, {"build", build},   {"trail", trail},
               {"mend", mend},         {"search", search}, {"draft", draft}};

static bool run_action(struct studio_task *task, struct diag *diag)
{
    const json_int_t part = json_integer_value(json_object_get(task->request, "part"));
    task->part = int_clamp((int)part, 0, part_count(task->doc) - 1);
    for (int i = 0; i < COUNT_OF(actions); i++)
        if (value_is_word(json_object_get(task->request, "action"), actions[i].name))
            return actions[i].run(task, diag);
    return diag_error(diag, NULL, "the request names no action");
}

bool studio_serve(const json_t *request, struct diag *diag)
{
    const struct settings settings = {.seed = json_string_value(json_object_get(request, "seed"))};
    const struct doc_source source = {.path = json_string_value(json_object_get(request, "scene")),
                                      .reader = STAGE_SIMULATE,
                                      .settings = &settings,
                                      .named_files = json_array(),
                                      .given_keys = json_object()};
    struct studio_task task = {request, doc_read(&source, diag), source.given_keys, 0};
    reply_send("files", json_pack("{so}", "paths", source.named_files));
    const bool ok = task.doc && check_playable(task.doc, diag) &&
                    doc_each_part(task.doc, use_fixed_engine, task.given_keys, diag) &&
                    run_action(&task, diag);
    json_decref(task.doc);
    json_decref(task.given_keys);
    return ok;
}
