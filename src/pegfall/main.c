/* pegfall: the front command. It runs a stage that lies beside it, or a subcommand of its own. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/cli/cli.h"
#include "lib/cli/report.h"
#include "lib/json/value.h"
#include "lib/os/executable.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "pegfall/commands.h"

static const char *const commands[] = {
    "init",      "build",   "watch",   "studio",  "search", "rotframes", "simulate", "quantize",
    "sepmatrix", "shuffle", "romlink", "preview", "verify", "spritec",   NULL,
};

static bool wants_bindir;

static const struct cli_spec spec = {
    .name = "pegfall",
    .usage = "COMMAND [ARGUMENT]...",
    .summary = "Turn a peg map into a cartridge in which bodies tumble through the pegs.\n\n"
               "  init [DIR]           write a starter scene and peg map\n"
               "  build SCENE -o ROM   make a cartridge\n"
               "  watch SCENE -o ROM   make it again on every save\n"
               "  studio               paint, aim and play a show in a browser\n"
               "  preview              make a GIF, a video, sound or a PNG, or print figures\n"
               "  verify               compare a cartridge, in an emulator, with its document\n\n"
               "The stages; build is simulate | quantize | sepmatrix | shuffle | romlink:\n\n"
               "  search               find drops that are worth watching\n"
               "  rotframes            draw each body at each angle\n"
               "  simulate             add each drop's path\n"
               "  quantize             turn the paths into console pixels\n"
               "  sepmatrix            work out how soon one fall may follow another\n"
               "  shuffle              decide what starts when\n"
               "  romlink              link the cartridge, or export source\n"
               "  spritec              compile PNG sprites into 6809 routines\n\n"
               "pegfall COMMAND --help describes each.",
    .options =
        (const struct cli_option[]){
            {"bindir", NULL, "print the folder that holds the stages", .flag = &wants_bindir}, {0}},
};

/* Of the real executable, which an install reaches through a symbolic link. NULL after an error. */
static char *own_folder(struct diag *diag)
{
    char *path = executable_own_path();
    if (path)
        path[path_folder_length(path) - 1] = '\0';
    else
        diag_error(diag, NULL, "cannot find its own folder: %s", strerror(errno));
    return path;
}

static int run_options(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;
    if (!wants_bindir)
        return cli_usage_error(&args, "give a command, such as init, build, watch or preview");

    char *folder = own_folder(&args.diag), *line = folder ? memory_format("%s\n", folder) : NULL;
    bool ok = line && file_write(NULL, line, strlen(line), &args.diag);
    free(line);
    free(folder);
    return cli_finish(&args.diag, ok);
}

/* Returns only after a failure. */
static int run_stage(char **argv, struct diag *diag)
{
    char *folder = own_folder(diag);
    if (folder) {
        char *path = memory_format("%s/%s", folder, argv[0]);
        executable_become(path, argv);
        diag_error_in(diag, path, 0, 0, "cannot run it: %s", strerror(errno));
        diag_hint(diag, "the stages must lie beside pegfall: link to it, and do not copy it");
        free(path);
    }
    free(folder);
    return cli_finish(diag, false);
}

static int refuse_command(const char *word, struct diag *diag)
{
    const char *meant = nearest_word(word, commands);
    diag_error(diag, NULL, "unknown command \"%s\"", word);
    if (disk_has_name(word))
        diag_hint(diag, "to make a cartridge: pegfall build %s -o show.bin", word);
    else if (meant)
        diag_hint(diag, "did you mean \"%s\"?", meant);
    else
        diag_hint(diag, "see pegfall --help");
    diag->wrong_usage = true;
    return cli_finish(diag, false);
}

static int run_command(int argc, char **argv)
{
    if (strcmp(argv[0], "init") == 0)
        return command_init(argc, argv);
    if (strcmp(argv[0], "build") == 0)
        return command_build(argc, argv);
    if (strcmp(argv[0], "watch") == 0)
        return command_watch(argc, argv);
    if (strcmp(argv[0], "studio") == 0)
        return command_studio(argc, argv);

    struct diag diag = {0};
    report_start(&diag, spec.name);
    for (const char *const *command = commands; *command; command++)
        if (strcmp(argv[0], *command) == 0)
            return run_stage(argv, &diag);
    return refuse_command(argv[0], &diag);
}

int main(int argc, char **argv)
{
    if (argc < 2 || argv[1][0] == '-')
        return run_options(argc, argv);
    if (strcmp(argv[1], "help") != 0)
        return run_command(argc - 1, argv + 1);

    /* `help [COMMAND]` is `[COMMAND] --help`. */
    char *asking[] = {argc > 2 ? argv[2] : argv[0], "--help", NULL};
    return argc > 2 ? run_command(2, asking) : run_options(2, asking);
}
