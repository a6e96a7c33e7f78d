/* spritec: compile PNG sprites into 6809 routines that draw and erase them. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/cli/cli.h"
#include "lib/os/file.h"
#include "spritec/batch.h"

enum { DEFAULT_CLEAN_OFFSET = 0x4000, NOT_GIVEN = -1 };

static struct batch batch = {
    .clear_index = NO_CLEAR_INDEX,
    .options = {.effort = EFFORT_DEFAULT,
                .flat_color = NOT_GIVEN,
                .clean_offset = DEFAULT_CLEAN_OFFSET},
};
static const char *erase = "saved", *align = "pixel", *clean_offset;

static const struct cli_option options[] = {
    {"erase", "HOW", "saved (the default), copy, flat or none", .text = &erase,
     .choices = erase_method_names},
    {"align", "TO", "pixel (the default), or byte for even x only", .text = &align,
     .choices = (const char *const[]){"byte", "pixel", NULL}},
    {"json", NULL, "write one JSON object a sprite, not source", .flag = &batch.json},
    {"palette", "COLORS", "for files that are not indexed: a PNG, or a list like '#000,#f80,$3F'",
     .text = &batch.palette},
    {"transparent", "N", "take index N of indexed files as transparent",
     .number = &batch.clear_index, .most = UINT8_MAX},
    {"clean-offset", "N", "how far above the screen the clean copy lies (default: 0x4000)",
     .text = &clean_offset},
    {"flat-color", "N", "the flat background's index (default: 0)",
     .number = &batch.options.flat_color, .most = STENCIL_COLORS - 1},
    {"unmasked", NULL, "paint the flat colour beside the edges, and mask nothing",
     .flag = &batch.options.unmasked},
    {"effort", "N", "1 to 9 (default: 6); each step takes about twice as long",
     .number = &batch.options.effort, .least = EFFORT_LEAST, .most = EFFORT_MOST},
    {0},
};

static const struct cli_spec spec = {
    .name = "spritec",
    .usage = "[--erase saved|copy|flat|none] [--align byte|pixel] [--json] SPRITE.png...",
    .summary = "Compile sprites into 6809 routines for the CoCo 3's 256-byte-wide screen.",
    .shared_options = CLI_OUTPUT | CLI_JOBS,
    .options = options,
    .most_operands = INT_MAX,
};

/* Decimal, or hexadecimal after $ or 0x. */
static bool parse_offset(const char *text, int *offset)
{
    bool negative = *text == '-';
    const char *digits = text + negative;
    int prefix = *digits == '$' ? 1 : strncmp(digits, "0x", 2) == 0 ? 2 : 0;
    char *end;
    long long value = strtoll(digits + prefix, &end, prefix ? 16 : 10);

    if (*end || value <= 0 || value > UINT16_MAX)
        return false;
    *offset = (int)(negative ? -value : value);
    return true;
}

static int settle_options(const struct cli_args *args, struct routine_options *chosen)
{
    while (strcmp(erase_method_names[chosen->erase], erase) != 0)
        chosen->erase++;
    chosen->byte_aligned = strcmp(align, "byte") == 0;

    if (clean_offset && chosen->erase != ERASE_COPY)
        return cli_usage_error(args, "--clean-offset goes with --erase copy");
    if (clean_offset && !parse_offset(clean_offset, &chosen->clean_offset))
        return cli_usage_error(
            args, "--clean-offset takes a number from 1 to 0xFFFF or its negative, not \"%s\"",
            clean_offset);
    if (chosen->flat_color == NOT_GIVEN)
        chosen->flat_color = 0;
    else if (chosen->erase != ERASE_FLAT && !chosen->unmasked)
        return cli_usage_error(args, "--flat-color goes with --erase flat or --unmasked");
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status) ||
        (status = settle_options(&args, &batch.options)) != STATUS_OK)
        return status;

    static char dash[] = "-", *standard_input[] = {dash};
    batch.paths = args.operand_count ? args.operands : standard_input;
    batch.count = args.operand_count ? args.operand_count : 1;
    batch.jobs = args.jobs;
    strcpy(args.diag.file, "<stdin>");

    struct buffer text = {0};
    bool ok = batch_compile(&batch, &text, &args.diag) &&
              file_write(args.output, text.data, text.size, &args.diag);
    buffer_free(&text);
    return cli_finish(&args.diag, ok);
}
