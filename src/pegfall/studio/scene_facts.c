#include "pegfall/studio/scene_facts.h"

#include <string.h>

#include "lib/doc/part_scene.h"
#include "lib/doc/scene_keys.h"
#include "lib/scene/scene.h"
#include "romlink/vcs/frame/frame.h"

static json_t *palette_to_json(const struct palette *palette)
{
    json_t *list = json_array();
    for (int i = 0; i < palette->count; i++)
        json_array_append_new(list,
                              json_pack("{so so}", "code", color_to_json(i * palette->code_step),
                                        "rgb", color_rgb_to_json(palette->rgb[i])));
    return list;
}

static json_t *tv_to_json(const struct tv *tv)
{
    return json_pack("{si si si sf so}", "scanlines", tv->scanlines, "blankLines",
                     frame_blank_lines(tv), "height", tv->screen_height, "frameRate",
                     tv->frames_per_1000_seconds / 1000.0, "palette", palette_to_json(tv->palette));
}

/* Gives each colour that the value spells its index in the palette. */
static void index_colors(json_t *value, const struct palette *palette, json_t *indexes)
{
    static struct diag ignored;
    const char *key;
    json_t *child;
    size_t i;
    int code;
    if (json_is_string(value) && color_read(value, palette, NULL, &code, &ignored))
        json_object_set_new(indexes, json_string_value(value),
                            json_integer(code / palette->code_step));
    json_array_foreach (value, i, child)
        index_colors(child, palette, indexes);
    json_object_foreach (value, key, child)
        index_colors(child, palette, indexes);
}

/* For each column of the screen, the column of the map that it shows. */
static json_t *map_columns(const struct scene *scene)
{
    const json_t *first_row = json_array_get(json_object_get(scene->json, "pegs"), 0);
    const int drawn = (int)json_string_length(first_row), all = scene->pegs.columns;
    json_t *list = json_array();
    for (int column = 0; column < all; column++)
        json_array_append_new(
            list,
            json_integer(scene->mirrored && column >= drawn ? all - 1 - column : column % drawn));
    return list;
}

static json_t *words_of(const struct target *target)
{
    json_t *tvs = json_array(), *roms = json_pack("[s]", "auto");
    for (const struct tv *tv = target->tvs; tv->name; tv++)
        json_array_append_new(tvs, json_string(tv->name));
    for (const struct rom_size *size = target->rom_sizes; size->name; size++)
        json_array_append_new(roms, json_string(size->name));
    return json_pack("{so so}", "tv", tvs, "rom", roms);
}

json_t *scene_facts(const json_t *part)
{
    struct scene scene;
    scene_read(json_object_get(part, "scene"), &scene);
    json_t *normal = json_copy(scene.json), *indexes = json_object();
    json_object_set_new(normal, "music", json_boolean(scene.has_music));
    index_colors(normal, scene.tv->palette, indexes);
    json_t *facts =
        json_pack("{so sO so so so so}", "scene", normal, "field", json_object_get(part, "field"),
                  "tv", tv_to_json(scene.tv), "colorIndexes", indexes, "mapColumns",
                  map_columns(&scene), "words", words_of(scene.target));
    scene_free(&scene);
    return facts;
}

json_t *scene_facts_cartridge_keys(void)
{
    json_t *keys = json_array();
    for (int i = 0; i < scene_key_count(); i++)
        if (key_is_the_cartridges(scene_key_name(i), strlen(scene_key_name(i))))
            json_array_append_new(keys, json_string(scene_key_name(i)));
    return keys;
}
