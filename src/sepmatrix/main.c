/* sepmatrix: add the table of safe launch delays to a quantized document. */
#include "lib/cli/filter.h"
#include "sepmatrix/sepmatrix.h"

static const struct cli_spec spec = {
    .name = "sepmatrix",
    .usage = "[OPTION]... [FILE]",
    .summary = "Add \"separation\": how soon each segment may follow each other one.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .most_operands = 1,
};

static bool step(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    return sepmatrix_add_separation(doc, args->jobs, diag);
}

int main(int argc, char **argv)
{
    return filter_main(&spec, STAGE_SEPMATRIX, step, argc, argv);
}
