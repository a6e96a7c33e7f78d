/* spritec: compile PNG sprites into 6809 routines that draw and erase them. */
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/cli/cli.h"
#include "lib/os/file.h"
#include "spritec/batch.h"

enum { DEFAULT_CLEAN_OFFSET = 0x4000, DEFAULT_STACK_ROOM = 32, IRQ_BYTES = 12, NOT_GIVEN = -1 };

static struct batch batch = {
    .sheet.key = {NO_KEY, NO_KEY},
    .options = {.effort = EFFORT_DEFAULT,
                .flat_color = NOT_GIVEN,
                .stack_room = NOT_GIVEN,
                .clean_offset = DEFAULT_CLEAN_OFFSET},
};
static const char *erase = "saved", *align = "pixel", *clean_offset, *transparent, *grid, *hotspot;

static const struct cli_option options[] = {
    {"erase", "HOW", "saved (the default), buffer, copy, flat or none", .text = &erase,
     .choices = erase_method_names},
    {"align", "TO", "pixel (the default), or byte for even x only", .text = &align,
     .choices = (const char *const[]){"byte", "pixel", NULL}},
    {"json", NULL, "write one JSON object a sprite, not source", .flag = &batch.json},
    {"palette", "COLORS", "for files that are not indexed: a PNG, or a list like '#000,#f80,$3F'",
     .text = &batch.palette},
    {"transparent", "KEY", "take this colour, or this index of indexed files, as transparent",
     .text = &transparent},
    {"grid", "WxH", "cut each picture into cells of this size", .text = &grid},
    {"hotspot", "X,Y", "the pixel that X points at, or centre (default: 0,0)", .text = &hotspot},
    {"object", NULL, "write source for lwasm --obj", .flag = &batch.form.is_object},
    {"table", "LABEL", "for buffer: name the table of routines (default: sprite_table)",
     .text = &batch.form.table},
    {"stack-room", "N", "for buffer: bytes that interrupts may push (default: 32)",
     .number = &batch.options.stack_room, .least = IRQ_BYTES, .most = 1024},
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
    .usage = "[--erase saved|buffer|copy|flat|none] [OPTION]... SPRITE.png|SHEET.json...",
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

static bool label_is_plain(const char *label)
{
    size_t length = 0;
    while (isalnum((unsigned char)label[length]) || label[length] == '_')
        length++;
    return isalpha((unsigned char)*label) && !label[length];
}

/* 16x8 and 16,8 become a list, as a sheet's file has them. */
static json_t *pair_or_word(const char *text)
{
    int x, y, end = 0;
    if (text && sscanf(text, "%5d%*[x,]%5d%n", &x, &y, &end) == 2 && !text[end])
        return json_pack("[ii]", x, y);
    return json_string(text);
}

static int settle_sheet(const struct cli_args *args)
{
    json_t *given = json_pack("{so* so* so*}", "transparent", json_string(transparent), "grid",
                              pair_or_word(grid), "hotspot", pair_or_word(hotspot));
    struct diag fault = {0};
    const bool ok = sheet_settings_read(given, &batch.sheet, &fault);
    json_decref(given);
    if (ok)
        return STATUS_OK;
    if (strstr(fault.where, "transparent"))
        return cli_usage_error(
            args,
            "--transparent takes an index from 0 to 255 or a colour such as '#ff00ff', not \"%s\"",
            transparent);
    return cli_usage_error(args, strstr(fault.where, "grid")
                                     ? "--grid takes a cell's size, such as 16x8"
                                     : "--hotspot takes a pixel, such as 8,15, or centre");
}

static int settle_form(const struct cli_args *args, struct routine_options *chosen)
{
    const char *table = batch.form.table;
    if ((table || chosen->stack_room != NOT_GIVEN) && chosen->erase != ERASE_BUFFER)
        return cli_usage_error(args, "--table and --stack-room go with --erase buffer");
    if (batch.json && (table || batch.form.is_object))
        return cli_usage_error(args,
                               "--table and --object are for source, and do not go with --json");
    if (table && !label_is_plain(table))
        return cli_usage_error(args, "--table takes a letter, and then letters, digits or _");
    batch.form.table = table ? table : "sprite_table";
    chosen->stack_room = chosen->stack_room == NOT_GIVEN ? DEFAULT_STACK_ROOM : chosen->stack_room;
    return settle_sheet(args);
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
    return settle_form(args, chosen);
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
