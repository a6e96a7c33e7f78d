/* pegfall init: a scene and a peg map to start from. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/cli/cli.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "pegfall/commands.h"

#define MAP_FILE "map.pegs"

static const struct starter {
    const char *name, *text;
} starters[] = {
    {MAP_FILE,
     "; One character for each 4x4-pixel cell: # is a peg, + is scenery, and . is empty.\n"
     "; These 20 columns are the left half of the screen; the right half repeats them.\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "..##........##......\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "....................\n"
     ".......##........##.\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "..##........##......\n"
     "....................\n"
     "....................\n"
     "....................\n"
     "...+................\n"
     "..+++........++.....\n"
     "++++++..+..+++++++..\n"},
    {"scene.json",
     "{\n"
     "  \"comment\": \"Every key but pegs has a default; man pegfall-scene lists them all.\",\n"
     "  \"pegs\": \"" MAP_FILE "\",\n"
     "  \"tv\": \"pal\",\n"
     "  \"seed\": 1,\n"
     "  \"gravity\": 160,\n"
     "  \"edges\": \"wall\",\n"
     "  \"bodies\": [\n"
     "    {\"shape\": \"box\", \"size\": 11, \"angles\": 32, \"restitution\": 0.55,\n"
     "     \"shading\": true, \"color\": [\"#f0c050\", \"#58d0d0\"]}\n"
     "  ],\n"
     "  \"search\": {\"count\": 8, \"variety\": 0.5},\n"
     "  \"show_seconds\": 30,\n"
     "  \"tolerance\": 1,\n"
     "  \"colors\": {\n"
     "    \"background\": [\n"
     "      \"#009\", \"#009\", \"#009\", \"#009\", \"#009\", \"#009\", \"#209\",\n"
     "      \"#009\", \"#209\", \"#209\", \"#408\", \"#209\", \"#408\", \"#408\",\n"
     "      \"#504\", \"#408\", \"#504\", \"#504\", \"#806\", \"#806\", \"#902\",\n"
     "      \"#a45\", \"#c67\", \"#d96\", \"#000\", \"#000\", \"#000\", \"#000\"],\n"
     "    \"pegs\": [\n"
     "      \"#58d\", \"#58d\", \"#58d\", \"#58d\", \"#58d\", \"#58d\", \"#58d\",\n"
     "      \"#96e\", \"#96e\", \"#96e\", \"#96e\", \"#96e\", \"#96e\", \"#96e\",\n"
     "      \"#c5a\", \"#c5a\", \"#c5a\", \"#c5a\", \"#c5a\", \"#c5a\", \"#c5a\",\n"
     "      \"#000\", \"#000\", \"#000\", \"#c5a\", \"#c5a\", \"#c5a\", \"#c5a\"]\n"
     "  },\n"
     "  \"effects\": [{\"flash\": \"hit\"}]\n"
     "}\n"},
};

static const struct cli_spec spec = {
    .name = "pegfall init",
    .usage = "[DIR]",
    .summary =
        "Write a starter scene.json and " MAP_FILE " into DIR, or here. It overwrites nothing.",
    .most_operands = 1,
};

static bool check_absent(const char *path, struct diag *diag)
{
    if (!disk_has_name(path))
        return true;
    diag_error_in(diag, path, 0, 0, "it is there already, so nothing was written");
    return diag_hint(diag, "name a new folder: pegfall init DIR");
}

static bool write_starters(char *const *paths, struct diag *diag)
{
    for (int i = 0; i < COUNT_OF(starters); i++)
        if (!check_absent(paths[i], diag) ||
            !file_write(paths[i], starters[i].text, strlen(starters[i].text), diag))
            return false;
    return outputs_commit(diag);
}

/* Not by stdio, which garbles a name that is not ASCII on Windows' console. */
static void announce(char *const *paths)
{
    char *text = memory_format(
        "Wrote %s and %s. In that folder, try:\n  pegfall build scene.json -o show.bin\n", paths[1],
        paths[0]);
    disk_write(STREAM_ERROR, text, strlen(text));
    free(text);
}

int command_init(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;

    const char *folder = args.input && *args.input ? args.input : ".";
    const char *slash = folder[path_folder_length(folder)] ? "/" : "";
    char *paths[COUNT_OF(starters)];
    for (int i = 0; i < COUNT_OF(starters); i++)
        paths[i] = memory_format("%s%s%s", folder, slash, starters[i].name);
    bool ok = file_make_folder(folder, &args.diag) && write_starters(paths, &args.diag);
    if (ok && disk_is_terminal(STREAM_ERROR))
        announce(paths);
    for (int i = 0; i < COUNT_OF(starters); i++)
        free(paths[i]);
    return cli_finish(&args.diag, ok);
}
