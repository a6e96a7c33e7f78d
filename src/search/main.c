/* search: find drops that are worth watching, and write the scene with them. */
#include "lib/cli/cli.h"
#include "lib/doc/doc.h"
#include "lib/doc/given_scene.h"
#include "lib/show/parts.h"
#include "search/fill_parts.h"
#include "search/search.h"

static const char *replace;
static bool mend;
static int part = ALL_PARTS;

static const struct cli_option options[] = {
    {"replace", "NAME", "give the drop of this name another fall, and leave the others",
     .text = &replace},
    {"mend", NULL, "move the listed drops that get stuck or miss their exit, and add none",
     .flag = &mend},
    {"part", "N", "change the drops of part N alone, counted from 0", .number = &part,
     .most = MAX_PARTS - 1},
    {0},
};

static const struct cli_spec spec = {
    .name = "search",
    .usage = "[OPTION]... [SCENE]",
    .summary = "Top up a scene's \"drops\" with falls that are worth watching.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .options = options,
    .most_operands = 1,
};

static bool change_part(json_t *doc, void *context, struct diag *diag)
{
    const int jobs = *(const int *)context;
    if (mend && !search_mend_drops(doc, diag))
        return false;
    if (replace)
        return search_replace_drop(doc, replace, jobs, diag);
    return mend || search_add_drops(doc, jobs, diag);
}

static bool change_drops(json_t *doc, int jobs, struct diag *diag)
{
    if (part != ALL_PARTS) {
        json_t *chosen = doc_find_part(doc, part, diag);
        return chosen && change_part(chosen, &jobs, diag);
    }
    if (replace && doc_parts(doc)) {
        diag->wrong_usage = true;
        return diag_error(diag, NULL, "give --part N with --replace: each part has its own drops");
    }
    return (mend || search_fill_parts(doc, jobs, diag)) &&
           doc_each_part(doc, change_part, &jobs, diag);
}

int main(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;

    struct diag *diag = &args.diag;
    const struct doc_source source = {.path = args.input,
                                      .reader = STAGE_SEARCH,
                                      .settings = &args.settings,
                                      .given_keys = json_object()};
    json_t *doc = doc_read(&source, diag), *result = NULL;
    if (doc && change_drops(doc, args.jobs, diag))
        result = diag->input_is_scene ? scene_as_given(doc, source.given_keys) : json_incref(doc);
    const bool ok = result && doc_write(result, args.output, diag);
    json_decref(result);
    json_decref(doc);
    json_decref(source.given_keys);
    return cli_finish(diag, ok);
}
