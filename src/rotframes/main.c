/* rotframes: draw each body at each of its angles. */
#include "rotframes/rotframes.h"

#include "lib/cli/filter.h"

static const struct cli_spec spec = {
    .name = "rotframes",
    .usage = "[OPTION]... [FILE]",
    .summary = "Draw each body of a scene at each of its angles.",
    .shared_options = CLI_FILTER,
    .most_operands = 1,
};

static bool step(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    (void)args;
    return rotframes_add_sprites(doc, diag);
}

int main(int argc, char **argv)
{
    return filter_main(&spec, STAGE_ROTFRAMES, step, argc, argv);
}
