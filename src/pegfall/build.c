#include "pegfall/build.h"

#include "lib/doc/doc.h"
#include "lib/os/file.h"

bool build_make(struct build *build, const struct pipeline *pipeline, const char *scene_path,
                const struct settings *settings, struct diag *diag)
{
    struct doc_source source = {.path = scene_path, .reader = STAGE_SIMULATE, .settings = settings};
    *build = (struct build){.doc = doc_read(&source, diag)};
    return build->doc && pipeline_run(pipeline, build->doc, SECTION_SCRIPT, diag) &&
           show_open(&build->show, build->doc, SECTION_SCRIPT, 0, diag) &&
           cartridge_link(&build->show, &build->cartridge, diag);
}

bool build_write_rom(const struct build *build, const char *path, struct diag *diag)
{
    const struct buffer *image = &build->cartridge.image;
    if (path)
        cartridge_check_name(&build->show.scene, path, diag);
    return file_write_binary(path, image->data, image->size, diag);
}

void build_free(struct build *build)
{
    cartridge_free(&build->cartridge);
    show_close(&build->show);
    json_decref(build->doc);
    build->doc = NULL;
}
