/* romlink: link a scheduled document into a cartridge, or export it as source. */
#include <ctype.h>
#include <string.h>

#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "lib/os/file.h"
#include "romlink/romlink.h"

enum { LONGEST_PREFIX = 24 };

static struct {
    bool map, on_demand;
    const char *symbols, *properties, *export, *export_data, *prefix;
} wanted;

static const struct cli_option options[] = {
    {"map", NULL, "print a map of used and free bytes", .flag = &wanted.map},
    {"sym", "FILE", "write symbols for Stella's debugger", .text = &wanted.symbols},
    {"pro", "FILE", "write a properties file for Stella", .text = &wanted.properties},
    {"export", "DIR", "write the kernel and data as dasm source", .text = &wanted.export},
    {"on-demand", NULL, "export every segment and no script, for a game to launch",
     .flag = &wanted.on_demand},
    {"export-data", "DIR", "write plain tables, as source and binary", .text = &wanted.export_data},
    {"prefix", "NAME", "start exported names with NAME (default: pf)", .text = &wanted.prefix},
    {0},
};

static const struct cli_spec spec = {
    .name = "romlink",
    .usage = "[OPTIONS] [FILE]",
    .summary = "Links a document that has a script into a cartridge, or exports it for a demo.",
    .shared_options = CLI_FILTER,
    .options = options,
    .most_operands = 1,
};

static bool is_label(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    return isalpha((unsigned char)*name) && !name[length] && length <= LONGEST_PREFIX;
}

static bool check_available(const char *path, const struct buffer *text, const char *option,
                            const struct scene *scene, struct diag *diag)
{
    return !path || text->size ||
           diag_error(diag, AT_SCENE("target"), "the %s target has nothing for %s",
                      scene->target->name, option);
}

static bool write_image(const struct cartridge *cartridge, const struct scene *scene,
                        const char *path, struct diag *diag)
{
    const struct buffer *file = cartridge_file(cartridge, scene, path, diag);
    return file && file_write_binary(path, file->data, file->size, diag);
}

static bool write_text(const char *path, const struct buffer *text, struct diag *diag)
{
    return !path || file_write(path, text->data, text->size, diag);
}

/* The ROM goes last, so that a run that fails leaves the old one. */
static bool write_cartridge(const struct production *production, const struct cli_args *args,
                            bool with_rom, struct diag *diag)
{
    const struct show *show = production->parts;
    struct cartridge cartridge = {0};
    const char *map_path = with_rom && !args->output ? "/dev/stderr" : "/dev/stdout";
    const bool links = cartridge_link_production(production, &cartridge, diag);
    if (!links && wanted.map) /* after an overflow it shows what takes the room */
        write_text(map_path, &cartridge.map, &(struct diag){0});
    bool ok =
        links && check_available(wanted.symbols, &cartridge.symbols, "--sym", &show->scene, diag) &&
        check_available(wanted.properties, &cartridge.properties, "--pro", &show->scene, diag) &&
        write_text(wanted.symbols, &cartridge.symbols, diag) &&
        write_text(wanted.properties, &cartridge.properties, diag) &&
        write_text(wanted.map ? map_path : NULL, &cartridge.map, diag) &&
        (!with_rom || write_image(&cartridge, &show->scene, args->output, diag));
    cartridge_free(&cartridge);
    return ok;
}

static bool wants_rom(const struct cli_args *args)
{
    return args->output || !(wanted.export || wanted.export_data);
}

static bool wants_link(const struct cli_args *args)
{
    return wants_rom(args) || wanted.map || wanted.symbols || wanted.properties;
}

static bool open_document(json_t *doc, const struct cli_args *args, struct production *production,
                          struct diag *diag)
{
    const bool needs_script = !wanted.on_demand || wanted.export_data || wants_link(args);
    return production_open(production, doc, needs_script ? SECTION_SCRIPT : SECTION_SEGMENTS,
                           wanted.on_demand ? SECTION_SEPARATION : 0, diag);
}

static bool write_outputs(const struct production *production, const struct cli_args *args,
                          struct diag *diag)
{
    const char *prefix = wanted.prefix ? wanted.prefix : "pf";
    const enum export_kind kind = wanted.on_demand ? EXPORT_ON_DEMAND : EXPORT_SOURCE;
    const struct show *show = production->parts;
    if (production->has_parts && (wanted.export || wanted.export_data)) {
        diag_error(diag, AT_KEY(NULL, "parts"),
                   "an export holds one show, and its host joins them");
        return diag_hint(diag, "export each part: jq '.parts[0]' | romlink --export DIR");
    }
    return (!wanted.export || cartridge_export(show, kind, wanted.export, prefix, diag)) &&
           (!wanted.export_data ||
            cartridge_export(show, EXPORT_DATA, wanted.export_data, prefix, diag)) &&
           (!wants_link(args) || write_cartridge(production, args, wants_rom(args), diag));
}

int main(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;
    if (wanted.prefix && !wanted.export && !wanted.export_data)
        return cli_usage_error(&args, "--prefix goes with --export or --export-data");
    if (wanted.on_demand && !wanted.export)
        return cli_usage_error(&args, "--on-demand goes with --export");
    if (wanted.prefix && !is_label(wanted.prefix))
        return cli_usage_error(&args,
                               "--prefix takes a letter and up to %d more letters, digits or _",
                               LONGEST_PREFIX - 1);

    struct doc_source source = {args.input, STAGE_ROMLINK, .settings = &args.settings};
    struct production production = {0};
    json_t *doc = doc_read(&source, &args.diag);
    bool ok = doc && open_document(doc, &args, &production, &args.diag) &&
              write_outputs(&production, &args, &args.diag);
    production_close(&production);
    json_decref(doc);
    return cli_finish(&args.diag, ok);
}
