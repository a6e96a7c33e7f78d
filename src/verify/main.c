/* verify: run a cartridge in an emulator and compare every frame with its document. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "lib/base/bounds.h"
#include "lib/base/numbers.h"
#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "lib/os/file.h"
#include "lib/os/process.h"
#include "verify/evidence.h"

enum { MAX_FRAMES = 4 * MAX_SHOW_FRAMES, MAX_SCANLINE = 400 };

static struct verify_options options = {.seed = NO_SEED, .first_line = USUAL_FIRST_LINE};
static const char *diff_path, *snapshot_path;

static const struct cli_option own_options[] = {
    {"emulator", "NAME", "stella or mame (default: the faster one that is installed)",
     .text = &options.emulator, .choices = (const char *const[]){"stella", "mame", NULL}},
    {"frames", "N", "compare N frames (default: on past the loop point, or to the end)",
     .number = &options.frames, .least = 1, .most = MAX_FRAMES},
    {"from", "N", "start comparing at frame N; before it, check line counts alone",
     .number = &options.from, .most = MAX_FRAMES},
    {"seed", "N", "power on in bank N mod banks, with random RAM and registers",
     .number = &options.seed, .most = INT_MAX},
    {"diff", "FILE", "draw the first wrong frame beside the document's, as a PNG",
     .text = &diff_path},
    {"snapshot", "FILE", "save the emulator's last frame as a PNG", .text = &snapshot_path},
    {"every-frame", NULL, "fail if an overloaded player holds a picture",
     .flag = &options.every_frame},
    {"start", "N", "in a host demo: the show begins at the emulator's frame N",
     .number = &options.start, .least = -MAX_SHOW_FRAMES, .most = MAX_FRAMES},
    {"first-line", "N", "in a host demo: the field begins N scanlines after VSYNC",
     .number = &options.first_line, .most = MAX_SCANLINE},
    {0},
};

static const struct cli_spec spec = {
    .name = "verify",
    .usage = "[OPTION]... ROM [DOCUMENT]",
    .summary = "Run a cartridge in an emulator, and compare every frame with its document.",
    .options = own_options,
    .least_operands = 1,
    .most_operands = 2,
};

static bool save(struct drawing drawing, const char *path, struct diag *diag)
{
    struct buffer png = {0};
    bool ok =
        drawing_to_png(&drawing, &png, diag) && file_write_binary(path, png.data, png.size, diag);
    buffer_free(&png);
    drawing_free(&drawing);
    return ok;
}

static bool save_evidence(const struct verdict *verdict, const struct palette *palette,
                          struct diag *diag)
{
    if (snapshot_path && verdict->actual.codes &&
        !save(evidence_snapshot(verdict, palette), snapshot_path, diag))
        return false;
    return !diff_path || !verdict->pictures_differ ||
           save(evidence_diff(verdict, palette), diff_path, diag);
}

static void announce(const struct verdict *verdict)
{
    fprintf(stderr, "%s: %d frames match in %s", spec.name, verdict->frames, verdict->emulator);
    fputs(verdict->has_compared_sound ? ", in picture and sound" : ", in picture alone", stderr);
    if (verdict->held)
        fprintf(stderr, "; the player held %d of them over", verdict->held);
    fputc('\n', stderr);
}

/* Finishes twice, since the pictures are kept after a mismatch too. */
static int run_check(const struct production *production, const struct buffer *rom,
                     struct diag *diag)
{
    struct verdict verdict;
    bool matches = verify_production(production, rom, &options, &verdict, diag);
    if (verdict.pictures_differ && !diff_path && !*diag->hint)
        diag_hint(diag, "--diff FILE.png draws both frames");
    int status = cli_finish(diag, matches);
    if (matches && disk_is_terminal(STREAM_ERROR))
        announce(&verdict);

    diag->hint[0] = '\0';
    int saving =
        cli_finish(diag, save_evidence(&verdict, production->parts->scene.tv->palette, diag));
    verdict_free(&verdict);
    return saving != STATUS_OK ? saving : status;
}

static bool is_picture_path(const char *path)
{
    return outputs_share_a_file(path, diff_path) || outputs_share_a_file(path, snapshot_path);
}

static int refuse_system(struct diag *diag)
{
    diag_error_in(diag, "", 0, 0, "verify does not work on Windows");
    diag_hint(diag, "play the cartridge in an emulator, or verify it under Linux or WSL");
    return cli_finish(diag, false);
}

int main(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;
    if (!process_can_read_tools())
        return refuse_system(&args.diag);

    const char *document =
        args.operand_count > 1 && strcmp(args.operands[1], "-") != 0 ? args.operands[1] : NULL;
    if (!args.input && !document)
        return cli_usage_error(&args, "only one of ROM and DOCUMENT can be standard input");
    if (!document && disk_is_terminal(STREAM_INPUT))
        return cli_usage_error(&args, "name the ROM's document, which pegfall build --doc writes");
    const char *extension = args.input ? strrchr(args.input, '.') : NULL;
    if (extension && strcasecmp(extension, ".json") == 0)
        return cli_usage_error(&args, "the ROM comes first, and then its document");
    if (outputs_share_a_file(diff_path, snapshot_path))
        return cli_usage_error(&args, "--diff and --snapshot need a file each");
    if (is_picture_path(args.input) || is_picture_path(document))
        return cli_usage_error(&args, "one file is both an input and a picture to write");
    options.from = int_max(options.from, -options.start); /* earlier frames are never shown */
    options.rom_name = args.input ? args.input : "<stdin>";

    struct diag *diag = &args.diag;
    struct buffer rom = {0};
    struct production production = {0};
    json_t *doc = doc_read(&(struct doc_source){.path = document, .reader = STAGE_ROMLINK}, diag);
    bool ok = doc && production_open(&production, doc, SECTION_SCRIPT, 0, diag) &&
              file_read(args.input, MAX_INPUT_BYTES, &rom, diag);
    status = ok ? run_check(&production, &rom, diag) : cli_finish(diag, false);
    production_close(&production);
    json_decref(doc);
    buffer_free(&rom);
    return status;
}
