#include "lib/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"
#include "lib/scene/scene_lists.h"
#include "lib/target/effect_keys.h"

static double number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool says(const json_t *object, const char *key, const char *word)
{
    return text_at(object, key) && strcmp(text_at(object, key), word) == 0;
}

static void read_pegs(const json_t *rows, struct scene *scene)
{
    struct peg_grid *pegs = &scene->pegs;
    int drawn = (int)json_string_length(json_array_get(rows, 0));
    pegs->columns = scene->kernel->map_columns && !scene->has_full_playfield ? 2 * drawn : drawn;
    pegs->rows = (int)json_array_size(rows);
    pegs->cells = NEW_ARRAY(bool, pegs->columns * pegs->rows);
    pegs->drawn = NEW_ARRAY(bool, pegs->columns * pegs->rows);
    for (int row = 0; row < pegs->rows; row++) {
        const char *cells = json_string_value(json_array_get(rows, (size_t)row));
        for (int column = 0; column < pegs->columns; column++) {
            bool reflected = scene->mirrored && column >= drawn;
            const char mark = cells[reflected ? pegs->columns - 1 - column : column % drawn];
            pegs->cells[row * pegs->columns + column] = mark == '#';
            pegs->drawn[row * pegs->columns + column] = mark != '.';
        }
    }
    int cell = scene->target->peg_cell;
    scene->field = (struct field){pegs->columns * cell, pegs->rows * cell, cell,
                                  scene->tv->frames_per_1000_seconds};
}

static void read_bodies(const json_t *list, struct scene *scene)
{
    scene->body_count = (int)json_array_size(list);
    scene->bodies = NEW_ARRAY(struct body, scene->body_count);
    for (int i = 0; i < scene->body_count; i++) {
        const json_t *body = json_array_get(list, (size_t)i);
        const json_t *shading = json_object_get(body, "shading");
        scene->bodies[i] = (struct body){
            .name = text_at(body, "name"),
            .angles = (int)number_at(body, "angles"),
            .restitution = number_at(body, "restitution"),
            .friction = number_at(body, "friction"),
            .colors = color_list_read(json_object_get(body, "color"), scene->tv->palette),
            .shading = {json_is_true(shading),
                        color_list_read(json_is_array(shading) ? shading : NULL,
                                        scene->tv->palette)},
        };
        shape_read(body, &scene->bodies[i].shape);
    }
}

static void read_groups(const json_t *list, struct scene *scene)
{
    json_t *numbers = json_object();
    for (int i = 0; i < scene->drop_count; i++) {
        const json_t *json = json_array_get(list, (size_t)i);
        struct drop *drop = &scene->drops[i];
        drop->group_name = text_at(json, "group");
        if (!drop->group_name)
            continue;
        if (!json_object_get(numbers, drop->group_name))
            json_object_set_new(numbers, drop->group_name, json_integer(i + 1));
        drop->group = (int)number_at(numbers, drop->group_name);
        drop->delay = (int)number_at(json, "delay");
    }
    json_decref(numbers);
}

static void read_drops(const json_t *list, struct scene *scene)
{
    scene->drop_count = (int)json_array_size(list);
    scene->drops = NEW_ARRAY(struct drop, scene->drop_count);
    for (int i = 0; i < scene->drop_count; i++) {
        const json_t *drop = json_array_get(list, (size_t)i);
        const json_t *span = json_object_get(drop, "exit");
        scene->drops[i] = (struct drop){
            .name = text_at(drop, "name"),
            .body =
                list_find(json_object_get(scene->json, "bodies"), json_object_get(drop, "body")),
            .x = number_at(drop, "x"),
            .y = number_at(drop, "y"),
            .angle = number_at(drop, "angle"),
            .vx = number_at(drop, "vx"),
            .vy = number_at(drop, "vy"),
            .spin = number_at(drop, "spin"),
            .has_exit = span,
            .exit = {json_number_value(json_array_get(span, 0)),
                     json_number_value(json_array_get(span, 1))},
            .colors = color_list_read(json_object_get(drop, "color"), scene->tv->palette),
        };
    }
}

static void read_cues(const json_t *list, struct scene *scene)
{
    scene->cue_count = (int)json_array_size(list);
    scene->cues = NEW_ARRAY(struct cue, scene->cue_count);
    for (int i = 0; i < scene->cue_count; i++) {
        const json_t *cue = json_array_get(list, (size_t)i);
        int hit = (int)number_at(cue, "hit");
        scene->cues[i] = (struct cue){
            .drop = list_find(json_object_get(scene->json, "drops"), json_object_get(cue, "drop")),
            .hit = hit,
            .frame = (int)number_at(cue, hit ? "frame" : "start"),
        };
    }
}

static int rom_bytes_of(const json_t *json, const struct target *target)
{
    const struct rom_size *size = target->rom_sizes;
    while (size->name && !says(json, "rom", size->name))
        size++;
    return size->bytes;
}

static int search_group_of(const json_t *search, size_t end)
{
    const json_t *size = json_array_get(json_object_get(search, "group"), end);
    return size ? (int)json_integer_value(size) : 1;
}

static int read_border(const json_t *color, const struct palette *palette)
{
    struct diag unused = {0};
    int code = -1;
    return color && color_read(color, palette, NULL, &code, &unused) ? code : -1;
}

static int search_count_of(const json_t *search)
{
    if (!json_object_get(search, "count"))
        return SEARCH_AS_NEEDED;
    return says(search, "count", "fill") ? SEARCH_FILL : (int)number_at(search, "count");
}

static enum fit fit_of(const json_t *json)
{
    if (says(json, "fit", "hits"))
        return FIT_HITS;
    return says(json, "fit", "thorough") ? FIT_THOROUGH : FIT_QUICK;
}

void scene_read(json_t *json, struct scene *scene)
{
    const struct target *target = target_named(text_at(json, "target"));
    const struct tv *tv = target_tv_named(target, text_at(json, "tv"));
    const json_t *search = json_object_get(json, "search");
    const json_t *seconds = json_object_get(search, "seconds");
    const json_t *colors = json_object_get(json, "colors");
    *scene = (struct scene){
        .json = json,
        .target = target,
        .kernel = kernel_for(target, json),
        .tv = tv,
        .mirrored = says(json, "playfield", "mirror"),
        .has_full_playfield = says(json, "playfield", "full"),
        .walled = says(json, "edges", "wall"),
        .engine = says(json, "engine", "fixed") ? ENGINE_FIXED : ENGINE_BOX2D,
        .gravity = number_at(json, "gravity"),
        .seed = (uint64_t)number_at(json, "seed"),
        .search_count = search_count_of(search),
        .search_seconds = {json_number_value(json_array_get(seconds, 0)),
                           json_number_value(json_array_get(seconds, 1))},
        .has_search_seconds = !json_object_get(search, "default_seconds"),
        .search_group = {search_group_of(search, 0), search_group_of(search, 1)},
        .search_variety = (int)scaled(number_at(search, "variety"), 1000),
        .tolerance = number_at(json, "tolerance"),
        .fit = fit_of(json),
        .max_on_screen = int_min((int)number_at(json, "max_on_screen"),
                                 kernel_most_on_screen(kernel_for(target, json), json)),
        .show_seconds = number_at(json, "show_seconds"),
        .show_frames = (int)number_at(json, "show_frames"),
        .spread = json_is_true(json_object_get(json, "spread")),
        .loop = json_is_true(json_object_get(json, "loop")),
        .sync = sync_read(json),
        .music_start = (int)number_at(json, "music_start"),
        .rom_bytes = rom_bytes_of(json, target),
        .ram_bytes = text_at(json, "ram") ? atoi(text_at(json, "ram")) * 1024 : 0,
        .has_least_ram = says(json, "ram", "least"),
        .pose_percent = (int)number_at(json, "pose_percent"),
        .max_bytes = (int)number_at(json, "max_bytes"),
        .backgrounds = color_list_read(json_object_get(colors, "background"), tv->palette),
        .peg_colors = color_list_read(json_object_get(colors, "pegs"), tv->palette),
        .has_music = json_object_get(json, "music"),
        .has_sound = json_is_true(json_object_get(json, "sound")),
        .has_effects = effects_are_used(json),
        .has_shading = any_body_is_shaded(json),
        .most_on_screen = kernel_most_on_screen(kernel_for(target, json), json),
        .has_text = json_object_get(json, "text"),
        .sound_channel = json_object_get(json, "sound_channel")
                             ? (int)number_at(json, "sound_channel")
                             : ANY_CHANNEL,
    };
    read_pegs(json_object_get(json, "pegs"), scene);
    scene->border = read_border(json_object_get(colors, "border"), tv->palette);
    scene->background = scene_background(scene, scene->pegs.rows - 1);
    read_bodies(json_object_get(json, "bodies"), scene);
    read_drops(json_object_get(json, "drops"), scene);
    read_groups(json_object_get(json, "drops"), scene);
    read_cues(json_object_get(json, "cues"), scene);
}

void scene_free(struct scene *scene)
{
    for (int i = 0; i < scene->body_count; i++) {
        shape_free(&scene->bodies[i].shape);
        free(scene->bodies[i].colors.codes);
        free(scene->bodies[i].shading.colors.codes);
    }
    for (int i = 0; i < scene->drop_count; i++)
        free(scene->drops[i].colors.codes);
    free(scene->bodies);
    free(scene->drops);
    free(scene->cues);
    free(scene->pegs.cells);
    free(scene->pegs.drawn);
    free(scene->backgrounds.codes);
    free(scene->peg_colors.codes);
    *scene = (struct scene){0};
}

int scene_group_of(const struct scene *scene, int drop, int *members)
{
    const int group = scene->drops[drop].group;
    int count = 0;
    if (group == NO_GROUP)
        members[count++] = drop;
    else
        for (int i = group - 1; i < scene->drop_count; i++)
            if (scene->drops[i].group == group)
                members[count++] = i;
    return count;
}

char *scene_drop_label(const struct scene *scene, int drop)
{
    const char *name = drop < scene->drop_count ? scene->drops[drop].name : NULL;
    return name ? memory_format("\"%s\"", name) : memory_format("drop %d", drop);
}

json_t *drop_to_json(const struct scene *scene, const struct drop *drop)
{
    json_t *body =
        scene->body_count > 1 ? json_string(scene->bodies[drop->body].name) : json_integer(0);
    return json_pack("{ss* ss* so* so so so so so so so}", "name", drop->name, "group",
                     drop->group_name, "delay", drop->group_name ? json_integer(drop->delay) : NULL,
                     "body", body, "x", number_to_json(drop->x), "y", number_to_json(drop->y),
                     "angle", number_to_json(drop->angle), "vx", number_to_json(drop->vx), "vy",
                     number_to_json(drop->vy), "spin", number_to_json(drop->spin));
}

int scene_background(const struct scene *scene, int row)
{
    return scene->backgrounds.codes[row % scene->backgrounds.count];
}

int scene_peg_color(const struct scene *scene, int row)
{
    return scene->peg_colors.codes[row % scene->peg_colors.count];
}
