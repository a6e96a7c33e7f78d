#include "lib/cli/cli.h"

#include <getopt.h>
#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/base/memory.h"
#include "lib/cli/report.h"
#include "lib/json/value.h"
#include "lib/os/cleanup.h"
#include "lib/os/file.h"
#include "lib/os/signals.h"

enum { MAX_OPTIONS = 32, FIRST_OPTION_CODE = 256, MAX_JOBS = 256 };

struct parser {
    const struct cli_spec *spec;
    struct cli_args *args;
    struct cli_option options[MAX_OPTIONS];
    int count;
    const char *assignment; /* the latest --set */
    bool given[MAX_OPTIONS];
    bool wants_help, wants_version;
};

static const char *program_name;

static void tidy_up(void)
{
    cleanup_now();
    report_end_progress();
}

static void end_for_lack_of_memory(void)
{
    tidy_up();
    fprintf(stderr, "%s: error: out of memory\n", program_name);
    _Exit(STATUS_FAILED);
}

static void *allocate_for_json(size_t size)
{
    return memory_resize(NULL, size, 1);
}

static void install_handlers(void)
{
    signals_catch(tidy_up);
    memory_on_exhaustion(end_for_lack_of_memory);
    json_set_alloc_funcs(allocate_for_json, free);
}

static void add_option(struct parser *parser, bool wanted, struct cli_option option)
{
    if (wanted)
        parser->options[parser->count++] = option;
}

static void list_options(struct parser *parser)
{
    struct cli_args *args = parser->args;
    unsigned shared = parser->spec->shared_options;
    add_option(parser, shared & CLI_OUTPUT,
               (struct cli_option){"output", "FILE", "write FILE, not standard output",
                                   .text = &args->output});
    for (const struct cli_option *own = parser->spec->options; own && own->name; own++)
        add_option(parser, true, *own);
    add_option(parser, shared & CLI_SETTINGS,
               (struct cli_option){"set", "KEY=VALUE", "override a scene key, and record it",
                                   .text = &parser->assignment});
    add_option(parser, shared & CLI_SETTINGS,
               (struct cli_option){"seed", "N", "override the scene's seed, and record it",
                                   .text = &args->settings.seed});
    add_option(parser, shared & CLI_JOBS,
               (struct cli_option){"jobs", "N", "use N processes (default: one for each core)",
                                   .number = &args->jobs, .least = 1, .most = MAX_JOBS});
    add_option(parser, true,
               (struct cli_option){"help", NULL, "show this help", .flag = &parser->wants_help});
    add_option(
        parser, true,
        (struct cli_option){"version", NULL, "show the version", .flag = &parser->wants_version});
}

static void describe(const struct parser *parser, struct buffer *text)
{
    const struct cli_spec *spec = parser->spec;
    buffer_format(text, "usage: %s %s\n\n%s\n\n", spec->name, spec->usage, spec->summary);
    for (int i = 0; i < parser->count; i++) {
        const struct cli_option *option = &parser->options[i];
        char *form = memory_format("%s--%s %s", option->text == &parser->args->output ? "-o, " : "",
                                   option->name, option->value_name ? option->value_name : "");
        buffer_format(text, "  %-20s %s\n", form, option->help);
        free(form);
    }
}

int cli_usage_error(const struct cli_args *args, const char *format, ...)
{
    struct diag diag = {.program = args->diag.program};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diag.message, sizeof diag.message, format, arguments);
    va_end(arguments);
    diag_hint(&diag, "see %s --help", diag.program);
    report_error(&diag);
    return STATUS_USAGE;
}

static int take_number(const struct parser *parser, const struct cli_option *option)
{
    char *end;
    long long number = strtoll(optarg, &end, 10);
    if (end == optarg || *end || number < option->least || number > option->most)
        return cli_usage_error(parser->args, "--%s takes a whole number from %d to %d, not \"%s\"",
                               option->name, option->least, option->most, optarg);
    *option->number = (int)number;
    return STATUS_OK;
}

static int take_choice(const struct parser *parser, const struct cli_option *option)
{
    struct buffer list = {0};
    for (const char *const *choice = option->choices; *choice; choice++) {
        if (strcasecmp(*choice, optarg) == 0) {
            *option->text = *choice;
            buffer_free(&list);
            return STATUS_OK;
        }
        buffer_format(&list, "%s%s", !list.size ? "" : choice[1] ? ", " : " or ", *choice);
    }
    cli_usage_error(parser->args, "--%s takes %s, not \"%s\"", option->name, buffer_text(&list),
                    optarg);
    buffer_free(&list);
    return STATUS_USAGE;
}

static int take_assignment(const struct parser *parser)
{
    struct settings *settings = &parser->args->settings;
    if (*optarg == '=' || !strchr(optarg, '='))
        return cli_usage_error(parser->args, "--set takes KEY=VALUE, not \"%s\"", optarg);
    if (settings->count == MAX_SETTINGS)
        return cli_usage_error(parser->args, "--set may be given %d times at most", MAX_SETTINGS);
    settings->assignments[settings->count++] = optarg;
    return STATUS_OK;
}

static int take_seed(const struct parser *parser)
{
    if (optarg[strspn(optarg, "0123456789")])
        return cli_usage_error(parser->args, "--seed takes a whole number, not \"%s\"", optarg);
    parser->args->settings.seed = optarg;
    return STATUS_OK;
}

/* Whoever names two drops or two files means both, so the second must not just hide the first. */
static int take_name(struct parser *parser, const struct cli_option *option)
{
    bool *given = &parser->given[option - parser->options];
    if (*given)
        return cli_usage_error(parser->args, "--%s may be given only once", option->name);
    *given = true;
    *option->text = optarg;
    return STATUS_OK;
}

static int take(struct parser *parser, const struct cli_option *option)
{
    if (option->flag) {
        *option->flag = true;
        return STATUS_OK;
    }
    if (!*optarg)
        return cli_usage_error(parser->args, "--%s needs a value", option->name);
    if (option->number)
        return take_number(parser, option);
    if (option->choices)
        return take_choice(parser, option);
    if (option->text == &parser->assignment)
        return take_assignment(parser);
    if (option->text == &parser->args->settings.seed)
        return take_seed(parser);
    return take_name(parser, option);
}

static int refuse_option(const struct parser *parser, const char *typed)
{
    const char *names[MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < parser->count; i++)
        names[i] = parser->options[i].name;
    if (optopt >= FIRST_OPTION_CODE)
        return cli_usage_error(parser->args, "--%s takes no value",
                               names[optopt - FIRST_OPTION_CODE]);
    const char *nearest = nearest_word(typed + strspn(typed, "-"), names);
    return cli_usage_error(parser->args, "unknown option %s%s%s%s", typed,
                           nearest ? "; did you mean --" : "", nearest ? nearest : "",
                           nearest ? "?" : "");
}

static int take_options(struct parser *parser, int argc, char **argv)
{
    struct option table[MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < parser->count; i++)
        table[i] = (struct option){parser->options[i].name,
                                   parser->options[i].flag ? no_argument : required_argument, NULL,
                                   FIRST_OPTION_CODE + i};
    const char *letters = parser->spec->shared_options & CLI_OUTPUT ? ":ho:" : ":h";
    int status = STATUS_OK;
    optind = 0;
    for (int code; !status && (code = getopt_long(argc, argv, letters, table, NULL)) != -1;) {
        if (code == 'h')
            parser->wants_help = true;
        else if (code == ':')
            status = cli_usage_error(parser->args, "%s needs a value", argv[optind - 1]);
        else if (code == '?' && optopt > 0 && optopt < FIRST_OPTION_CODE)
            status = cli_usage_error(parser->args, "unknown option -%c", optopt);
        else if (code == '?')
            status = refuse_option(parser, argv[optind - 1]);
        else
            status = take(parser, &parser->options[code == 'o' ? 0 : code - FIRST_OPTION_CODE]);
    }
    return status;
}

static int take_operands(const struct cli_spec *spec, int count, char **operands,
                         struct cli_args *args)
{
    if (count > spec->most_operands)
        return cli_usage_error(args, "unexpected argument \"%s\"", operands[spec->most_operands]);
    if (count < spec->least_operands)
        return cli_usage_error(args, "too few arguments; usage: %s %s", spec->name, spec->usage);
    args->operands = operands;
    args->operand_count = count;
    args->input = count && strcmp(operands[0], "-") != 0 ? operands[0] : NULL;
    if (args->output && strcmp(args->output, "-") == 0)
        args->output = NULL;
    return STATUS_OK;
}

static int inform(const struct parser *parser)
{
    struct buffer text = {0};
    struct diag *diag = &parser->args->diag;
    if (parser->wants_help)
        describe(parser, &text);
    else
        buffer_format(&text, "%s (pegfall) %s\n", parser->spec->name, PEGFALL_VERSION);
    bool ok = file_write(NULL, text.data, text.size, diag);
    buffer_free(&text);
    return cli_finish(diag, ok);
}

bool cli_start(const struct cli_spec *spec, int argc, char **argv, struct cli_args *args,
               int *status)
{
    *args = (struct cli_args){0};
    program_name = spec->name;
    report_start(&args->diag, spec->name);
    install_handlers();
    outputs_begin();

    struct parser parser = {.spec = spec, .args = args};
    list_options(&parser);
    *status = take_options(&parser, argc, argv);
    if (*status == STATUS_OK && (parser.wants_help || parser.wants_version)) {
        *status = inform(&parser);
        return false;
    }
    if (*status == STATUS_OK)
        *status = take_operands(spec, argc - optind, argv + optind, args);
    return *status == STATUS_OK;
}

int cli_finish(struct diag *diag, bool ok)
{
    report_end_progress();
    if (ok && outputs_commit(diag))
        return STATUS_OK;
    outputs_discard();
    report_error(diag);
    return diag->wrong_usage ? STATUS_USAGE : STATUS_FAILED;
}
