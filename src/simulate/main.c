/* simulate: drop each body through the pegs, and record its path. */
#include "lib/cli/filter.h"
#include "rotframes/rotframes.h"
#include "search/search.h"
#include "simulate/simulate.h"

static const struct cli_spec spec = {
    .name = "simulate",
    .usage = "[OPTION]... [FILE]",
    .summary = "Drop bodies through a scene's pegs and record their paths.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .most_operands = 1,
};

static bool step(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    const bool has_drops = json_array_size(json_object_get(json_object_get(doc, "scene"), "drops"));
    if ((has_drops || search_add_drops(doc, args->jobs, diag)) &&
        simulate_add_falls(doc, args->jobs, diag))
        return true;
    /* A body too large for its sprite is apt to get stuck. If there is one, blame that instead. */
    rotframes_refresh_sprites(doc, diag);
    return false;
}

int main(int argc, char **argv)
{
    return filter_main(&spec, STAGE_SIMULATE, step, argc, argv);
}
