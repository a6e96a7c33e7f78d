/* pegfall build: the five-stage pipe in one process. */
#include <string.h>

#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "lib/os/file.h"
#include "pegfall/build.h"
#include "pegfall/commands.h"

static const char *doc_path;
static bool wants_map;
static int part = ALL_PARTS;

static const struct cli_option own_options[] = {
    {"doc", "FILE", "also write the document, for preview and verify", .text = &doc_path},
    {"map", NULL, "print a map of used and free bytes", .flag = &wants_map},
    {"part", "N", "make a cartridge of part N alone, counted from 0", .number = &part,
     .most = MAX_PARTS - 1},
    {0},
};

static const struct cli_spec spec = {
    .name = "pegfall build",
    .usage = "[SCENE] -o ROM [--doc FILE] [OPTION]...",
    .summary = "Make a cartridge, as simulate | quantize | sepmatrix | shuffle | romlink does.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .options = own_options,
    .most_operands = 1,
};

static int check_outputs(const struct cli_args *args, bool doc_to_stdout)
{
    if (!args->output && disk_is_terminal(STREAM_OUTPUT))
        return cli_usage_error(args, "give -o ROM: binary output would garble the terminal");
    if (doc_to_stdout ? !args->output : outputs_share_a_file(doc_path, args->output))
        return cli_usage_error(args, "the ROM and the document need a file each");
    return STATUS_OK;
}

/* The map goes to standard error if the ROM or the document takes standard output. */
static bool print_map(const struct buffer *map, bool stdout_is_free, struct diag *diag)
{
    return file_write(stdout_is_free ? NULL : "/dev/stderr", map->data, map->size, diag);
}

int command_build(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;
    bool doc_to_stdout = doc_path && strcmp(doc_path, "-") == 0;
    if ((status = check_outputs(&args, doc_to_stdout)))
        return status;

    struct diag *diag = &args.diag;
    struct build build;
    bool ok =
        build_make(&build, &args, part, NULL, diag) &&
        (!doc_path || doc_write(build.doc, doc_to_stdout ? NULL : doc_path, diag)) &&
        (!wants_map || print_map(&build.cartridge.map, args.output && !doc_to_stdout, diag)) &&
        build_write_rom(&build, args.output, diag);
    if (wants_map && build.cartridge.usage.excess_bytes > 0) /* it shows what takes the room */
        print_map(&build.cartridge.map, args.output && !doc_to_stdout, &(struct diag){0});
    build_free(&build);
    return cli_finish(diag, ok);
}
