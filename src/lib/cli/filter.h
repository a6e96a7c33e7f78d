/* The whole main() of a stage that turns one document into another. It prints. */
#ifndef LIB_CLI_FILTER_H
#define LIB_CLI_FILTER_H

#include <jansson.h>

#include "lib/cli/cli.h"

typedef bool filter_step(json_t *doc, const struct cli_args *args, struct diag *diag);

/* Parses, reads, runs `step` on the document or on each of its parts, and writes. Returns the exit
 * status. */
int filter_main(const struct cli_spec *spec, enum stage stage, filter_step *step, int argc,
                char **argv);

/* A stage that must see all the parts together does that in `prepare`, which may be NULL. */
int filter_main_prepared(const struct cli_spec *spec, enum stage stage, filter_step *prepare,
                         filter_step *step, int argc, char **argv);

#endif
