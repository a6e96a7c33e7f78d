/* The whole pipe, from a scene file to a cartridge in memory. */
#ifndef PEGFALL_BUILD_H
#define PEGFALL_BUILD_H

#include "lib/cli/cli.h"
#include "pegfall/pipeline.h"
#include "romlink/romlink.h"

struct build {
    json_t *doc; /* as shuffle would write it */
    struct production production;
    struct cartridge cartridge;
};

/* `part` may be ALL_PARTS, and `cache` NULL: see pipeline.h. Free the build after a failure too. */
bool build_make(struct build *build, const struct cli_args *args, int part, json_t *cache,
                struct diag *diag);
bool build_write_rom(const struct build *build, const char *path, struct diag *diag);
void build_free(struct build *build);

#endif
