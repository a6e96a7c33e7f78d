#include "lib/cli/filter.h"

#include "lib/doc/doc.h"
#include "lib/show/parts.h"

struct filter_run {
    filter_step *step;
    const struct cli_args *args;
};

static bool run_step(json_t *part, void *context, struct diag *diag)
{
    const struct filter_run *run = context;
    return run->step(part, run->args, diag);
}

int filter_main_prepared(const struct cli_spec *spec, enum stage stage, filter_step *prepare,
                         filter_step *step, int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(spec, argc, argv, &args, &status))
        return status;

    struct doc_source source = {.path = args.input, .reader = stage, .settings = &args.settings};
    json_t *doc = doc_read(&source, &args.diag);
    bool ok = doc && (!prepare || prepare(doc, &args, &args.diag)) &&
              doc_each_part(doc, run_step, &(struct filter_run){step, &args}, &args.diag) &&
              doc_write(doc, args.output, &args.diag);
    json_decref(doc);
    return cli_finish(&args.diag, ok);
}

int filter_main(const struct cli_spec *spec, enum stage stage, filter_step *step, int argc,
                char **argv)
{
    return filter_main_prepared(spec, stage, NULL, step, argc, argv);
}
