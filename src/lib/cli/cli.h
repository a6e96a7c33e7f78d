/*
 * What every main() shares: the command line, and messages on standard error.
 * Only main.c files use this; it prints.
 */
#ifndef LIB_CLI_CLI_H
#define LIB_CLI_CLI_H

#include <stdbool.h>

#include "lib/base/diag.h"
#include "lib/keys/stage.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_USAGE };

/* Exactly one of flag, text and number points to where the option's value goes. */
struct cli_option {
    const char *name;       /* without the dashes; NULL ends a list */
    const char *value_name; /* for --help */
    const char *help;
    bool *flag;
    const char **text;
    int *number;
    int least, most;
    const char *const *choices; /* if given, the words that text may be; NULL ends them */
};

/* The options that many programs have. */
enum {
    CLI_OUTPUT = 1,   /* -o FILE */
    CLI_SETTINGS = 2, /* --set KEY=VALUE, --seed N */
    CLI_JOBS = 4,     /* --jobs N */
    CLI_FILTER = CLI_OUTPUT | CLI_SETTINGS,
};

struct cli_spec {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    unsigned shared_options;
    const struct cli_option *options; /* may be NULL */
    int least_operands, most_operands;
};

struct cli_args {
    const char *input;  /* the first operand; NULL for none or "-" */
    const char *output; /* NULL for none or "-" */
    char **operands;
    int operand_count;
    struct settings settings;
    int jobs;         /* 0: one for each core */
    struct diag diag; /* prints its warnings, and progress if standard error is a terminal */
};

/*
 * Returns false when the program should end at once with *status: after --help, --version or
 * wrong usage. Also installs the handlers for signals and for exhausted memory.
 */
bool cli_start(const struct cli_spec *spec, int argc, char **argv, struct cli_args *args,
               int *status);

/* Reports options that do not go together. Returns STATUS_USAGE. */
int cli_usage_error(const struct cli_args *args, const char *format, ...) DIAG_FORMAT(2);

/*
 * If `ok`, puts the files that were written in their places. Otherwise discards them, and prints
 * the diagnostic. Returns the exit status.
 */
int cli_finish(struct diag *diag, bool ok);

#endif
