/* quantize: add the falls in console pixels to a simulated document. */
#include "lib/cli/filter.h"
#include "quantize/quantize.h"

static const struct cli_spec spec = {
    .name = "quantize",
    .usage = "[OPTIONS] [FILE]",
    .summary = "Turns each fall into whole pixels and rotation steps, within \"tolerance\".",
    .shared_options = CLI_FILTER,
    .most_operands = 1,
};

static bool step(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    (void)args;
    return quantize_add_segments(doc, diag);
}

int main(int argc, char **argv)
{
    return filter_main(&spec, STAGE_QUANTIZE, step, argc, argv);
}
