/* The whole pipe, from a scene file to a cartridge in memory. */
#ifndef PEGFALL_BUILD_H
#define PEGFALL_BUILD_H

#include "pegfall/pipeline.h"
#include "romlink/romlink.h"

struct build {
    json_t *doc; /* as shuffle would write it */
    struct show show;
    struct cartridge cartridge;
};

/* A NULL path is standard input. Free the build after a failure too. */
bool build_make(struct build *build, const struct pipeline *pipeline, const char *scene_path,
                const struct settings *settings, struct diag *diag);
bool build_write_rom(const struct build *build, const char *path, struct diag *diag);
void build_free(struct build *build);

#endif
