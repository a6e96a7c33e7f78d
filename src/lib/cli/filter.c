#include "lib/cli/filter.h"

#include "lib/doc/doc.h"

int filter_main(const struct cli_spec *spec, enum stage stage, filter_step *step, int argc,
                char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(spec, argc, argv, &args, &status))
        return status;

    struct doc_source source = {.path = args.input, .reader = stage, .settings = &args.settings};
    json_t *doc = doc_read(&source, &args.diag);
    bool ok = doc && step(doc, &args, &args.diag) && doc_write(doc, args.output, &args.diag);
    json_decref(doc);
    return cli_finish(&args.diag, ok);
}
