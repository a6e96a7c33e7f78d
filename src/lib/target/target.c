#include "lib/target/target.h"

#include <stddef.h>
#include <string.h>

#include "lib/target/palettes.h"

/* A frame rate is the console's colour clock over 228 clocks a line, over the lines. */
static const struct tv vcs_tvs[] = {
    {"pal", 49861, 312, 112, &tia_pal_palette},
    {"pal60", 59376, 262, 96, &tia_pal_palette},
    {"ntsc", 59923, 262, 96, &tia_ntsc_palette},
    {0},
};

/* The cartridge cannot tell which kind of monitor is attached. */
static const struct tv coco3_tvs[] = {
    {"ntsc", 59923, 262, 200, &gime_rgb_palette},
    {"composite", 59923, 262, 200, &gime_composite_palette},
    {0},
};

static const struct target targets[TARGET_COUNT] = {
    [TARGET_VCS] =
        {
            .id = TARGET_VCS,
            .name = "vcs",
            .tvs = vcs_tvs,
            .rom_sizes =
                (const struct rom_size[]){
                    {"4k", 4096}, {"8k", 8192}, {"16k", 16384}, {"32k", 32768}, {0}},
            .fill_keys = "{\"rom\": \"4k\", \"spread\": true}",
            .screen_width = 160,
            .peg_cell = 4,
            .has_row_backgrounds = true,
            .plays_parts = true,
            .defaults = "{\"tv\": \"pal\", \"playfield\": \"repeat\", \"edges\": \"wrap\","
                        " \"gravity\": 160, \"max_on_screen\": 5, \"bodies\": [{}],"
                        " \"search\": {\"count\": 12, \"seconds\": [2.5, 4.5]},"
                        " \"colors\": {\"background\": \"#000000\", \"pegs\": \"#8c8c8c\"},"
                        " \"body\": {\"shape\": \"box\", \"size\": 11, \"color\": [\"#f0705c\","
                        " \"#f0c050\", \"#70d860\", \"#58d0d0\", \"#6890ff\", \"#d878e8\"]}}",
        },
    [TARGET_COCO3] =
        {
            .id = TARGET_COCO3,
            .name = "coco3",
            .tvs = coco3_tvs,
            .rom_sizes =
                (const struct rom_size[]){
                    {"16k", 16384}, {"32k", 32768}, {"64k", 65536}, {"128k", 131072}, {0}},
            .fill_keys =
                "{\"rom\": \"64k\", \"spread\": true, \"ram\": \"least\", \"pose_percent\": 33}",
            .screen_width = 320,
            .peg_cell = 8,
            .sprites_have_palettes = true,
            .defaults =
                "{\"tv\": \"ntsc\", \"edges\": \"wall\", \"gravity\": 160,"
                " \"max_on_screen\": 30, \"camera\": \"tour\", \"tiles\": {}, \"ram\": \"auto\","
                " \"bodies\": [{\"name\": \"box\"}, {\"name\": \"crate\", \"color\": \"#00aa55\"},"
                " {\"name\": \"ball\", \"shape\": \"circle\", \"angles\": 1, \"color\": "
                "\"#ffaa00\"}],"
                " \"search\": {\"count\": 32, \"seconds\": [2.5, 4.5]},"
                " \"colors\": {\"background\": \"#000000\", \"pegs\": \"#5555aa\"},"
                " \"body\": {\"shape\": \"box\", \"size\": 11, \"angles\": 48, \"color\": "
                "\"#ff5555\"}}",
        },
};

const struct target *target_named(const char *name)
{
    for (int id = 0; id < TARGET_COUNT; id++)
        if (strcmp(targets[id].name, name) == 0)
            return &targets[id];
    return NULL;
}

const struct target *target_at(enum target_id id)
{
    return &targets[id];
}

const struct tv *target_tv_named(const struct target *target, const char *name)
{
    for (const struct tv *tv = target->tvs; tv->name; tv++)
        if (strcmp(tv->name, name) == 0)
            return tv;
    return NULL;
}
