#include "pegfall/build.h"

#include "lib/doc/doc.h"
#include "lib/os/file.h"

bool build_make(struct build *build, const struct cli_args *args, int part, json_t *cache,
                struct diag *diag)
{
    struct doc_source source = {
        .path = args->input, .reader = STAGE_SIMULATE, .settings = &args->settings};
    *build =
        (struct build){.doc = pipeline_take_part(doc_read(&source, diag), part, args->jobs, diag)};
    return build->doc &&
           pipeline_run(&(struct pipeline){SECTION_SCRIPT, args->jobs, cache}, build->doc, diag) &&
           production_open(&build->production, build->doc, SECTION_SCRIPT, 0, diag) &&
           cartridge_link_production(&build->production, &build->cartridge, diag);
}

bool build_write_rom(const struct build *build, const char *path, struct diag *diag)
{
    const struct buffer *file =
        cartridge_file(&build->cartridge, &build->production.parts->scene, path, diag);
    return file && file_write_binary(path, file->data, file->size, diag);
}

void build_free(struct build *build)
{
    cartridge_free(&build->cartridge);
    production_close(&build->production);
    json_decref(build->doc);
    build->doc = NULL;
}
