/* shuffle: add the script that says what starts when. */
#include "lib/base/bounds.h"
#include "lib/cli/filter.h"
#include "shuffle/shuffle.h"

static int keep;

static const struct cli_option options[] = {
    {"keep", "N", "keep the script's first N entries, and schedule the rest", .number = &keep,
     .most = MAX_ENTRIES},
    {0},
};

static const struct cli_spec spec = {
    .name = "shuffle",
    .usage = "[OPTION]... [FILE]",
    .summary = "Add \"script\": which segment starts on which frame.",
    .shared_options = CLI_FILTER,
    .options = options,
    .most_operands = 1,
};

static bool step(json_t *doc, const struct cli_args *args, struct diag *diag)
{
    (void)args;
    return shuffle_add_script(doc, keep, diag);
}

int main(int argc, char **argv)
{
    return filter_main(&spec, STAGE_SHUFFLE, step, argc, argv);
}
