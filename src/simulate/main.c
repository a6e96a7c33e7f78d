/* simulate: drop each body through the pegs, and record its path. */
#include "lib/cli/filter.h"
#include "rotframes/auto_angles.h"
#include "rotframes/rotframes.h"
#include "search/fill_parts.h"
#include "simulate/simulate.h"

static const struct cli_spec spec = {
    .name = "simulate",
    .usage = "[OPTION]... [FILE]",
    .summary = "Drop bodies through a scene's pegs and record their paths.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .most_operands = 1,
};

static bool prepare(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    return search_fill_parts(doc, args->jobs, diag);
}

static bool step(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    auto_angles_settle(json_object_get(doc, "scene"), diag);
    if (search_missing_drops(doc, args->jobs, diag) && simulate_add_falls(doc, args->jobs, diag))
        return true;
    /* A body too large for its sprite is apt to get stuck. If there is one, blame that instead. */
    rotframes_refresh_sprites(doc, diag);
    return false;
}

int main(int argc, char **argv)
{
    return filter_main_prepared(&spec, STAGE_SIMULATE, prepare, step, argc, argv);
}
