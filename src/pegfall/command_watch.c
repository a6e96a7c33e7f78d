/*
 * pegfall watch: rebuild on every save.
 *
 * Each build runs in a child, so that a newer save can cut a long one short. Signals stay blocked
 * here and are taken between looks at the files, so the children always end in good order.
 */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/cli/cli.h"
#include "lib/cli/report.h"
#include "lib/doc/doc.h"
#include "lib/os/file.h"
#include "pegfall/build.h"
#include "pegfall/child.h"
#include "pegfall/commands.h"
#include "pegfall/stamps.h"
#include "preview/gif.h"
#include "preview/stats.h"

#define ROM_WRITTEN SIGUSR1 /* from a build, which may go on to draw the GIF */

enum { LOOK_NANOSECONDS = 50000000, COMMAND_NOT_RUN = 127 };

static const char *gif_path, *run_command;

static const struct cli_option own_options[] = {
    {"gif", "FILE", "also draw the show as a GIF", .text = &gif_path},
    {"run", "COMMAND", "restart COMMAND after each build, with the ROM as its last argument",
     .text = &run_command},
    {0},
};

static const struct cli_spec spec = {
    .name = "pegfall watch",
    .usage = "SCENE -o ROM [--gif FILE] [--run COMMAND] [OPTION]...",
    .summary = "Rebuild whenever the scene, or a file that it names, is saved.",
    .shared_options = CLI_FILTER | CLI_JOBS,
    .options = own_options,
    .least_operands = 1,
    .most_operands = 1,
};

struct watch {
    struct cli_args args;
    struct pipeline pipeline;
    struct stamps files; /* the scene first */
    struct child builder, player;
};

static bool write_gif(struct renderer *renderer, int jobs, struct diag *diag)
{
    struct buffer gif = {0};
    bool ok = gif_encode(renderer, (struct clip){0}, jobs, &gif, diag) &&
              file_write_binary(gif_path, gif.data, gif.size, diag);
    buffer_free(&gif);
    return ok;
}

static bool print_figures(struct renderer *renderer, const struct build *build, const char *rom,
                          struct diag *diag)
{
    json_t *stats = stats_collect(renderer, &build->cartridge);
    struct buffer line = {0};
    buffer_format(&line, "%s: ", rom);
    stats_format_line(stats, &line);
    bool ok = file_write(NULL, line.data, line.size, diag);
    buffer_free(&line);
    json_decref(stats);
    return ok;
}

/* In the child. */
static int build_once(struct watch *watch, pid_t watcher)
{
    struct cli_args *args = &watch->args;
    struct diag *diag = &args->diag;
    struct build build;
    struct renderer renderer = {0};
    bool ok = build_make(&build, &watch->pipeline, args->input, &args->settings, diag) &&
              build_write_rom(&build, args->output, diag);
    if (ok && getppid() == watcher)
        kill(watcher, ROM_WRITTEN);
    ok = ok && renderer_open(&renderer, &build.show, diag) &&
         (!gif_path || write_gif(&renderer, args->jobs, diag)) &&
         print_figures(&renderer, &build, args->output, diag);
    renderer_close(&renderer);
    build_free(&build);
    return cli_finish(diag, ok);
}

static void complain(struct watch *watch, const char *what, const char *why)
{
    diag_error_in(&watch->args.diag, "", 0, 0, "%s: %s", what, why);
    report_error(&watch->args.diag);
}

/* A broken scene may not get as far as naming its files, so those of the last good one stay. */
static void list_named_files(struct watch *watch)
{
    struct doc_source source = {.path = watch->args.input,
                                .reader = STAGE_SIMULATE,
                                .settings = &watch->args.settings,
                                .named_files = json_array()};
    json_t *doc = doc_read(&source, &(struct diag){0});
    if (doc)
        stamps_keep(&watch->files, 1);
    for (size_t i = 0; i < json_array_size(source.named_files); i++)
        stamps_add(&watch->files, json_string_value(json_array_get(source.named_files, i)));
    json_decref(source.named_files);
    json_decref(doc);
}

/* Writing over an input would lose it, and set off the next build. */
static const char *overwritten_input(const struct watch *watch)
{
    for (int i = 0; i < watch->files.count; i++) {
        const char *path = watch->files.files[i].path;
        if (paths_are_one_file(path, watch->args.output) || paths_are_one_file(path, gif_path))
            return path;
    }
    return NULL;
}

static void start_build(struct watch *watch)
{
    child_stop(&watch->builder);
    list_named_files(watch);
    const char *input = overwritten_input(watch);
    if (input) {
        complain(watch, input, "it is both an input and an output");
        return;
    }
    pid_t watcher = getpid(), id = child_fork(&watch->builder);
    if (id == 0)
        _exit(build_once(watch, watcher));
    if (id < 0)
        complain(watch, "cannot start the build", strerror(errno));
}

static void finish_build(struct watch *watch)
{
    int signal_number;
    if (!child_has_ended(&watch->builder, &signal_number))
        return;
    child_stop(&watch->builder);
    if (signal_number == SIGPIPE)
        raise(SIGPIPE); /* nobody reads the figures any more */
    else if (signal_number)
        complain(watch, "the build died", strsignal(signal_number));
}

/* The command is the user's own shell text; the ROM's path reaches it only as an argument. */
static void restart_player(struct watch *watch)
{
    child_stop(&watch->player);
    pid_t id = child_fork(&watch->player);
    if (id == 0) {
        const char *rom = watch->args.output;
        execl("/bin/sh", "sh", "-c", memory_format("%s \"$@\"", run_command), "sh",
              memory_format("%s%s", *rom == '-' ? "./" : "", rom), (char *)NULL);
        _exit(COMMAND_NOT_RUN);
    }
    if (id < 0)
        complain(watch, "cannot start the command", strerror(errno));
}

static sigset_t awaited_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, ROM_WRITTEN);
    struct sigaction action;
    for (int i = 0; i < COUNT_OF(endings); i++)
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, endings[i]);
    return signals;
}

/* Returns the signal that ends the watch. A build starts once the files have stopped changing. */
static int keep_watch(struct watch *watch, const sigset_t *signals)
{
    for (bool is_due = true;;) {
        int taken = sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = LOOK_NANOSECONDS});
        if (taken > 0 && taken != ROM_WRITTEN)
            return taken;
        if (taken == ROM_WRITTEN && run_command)
            restart_player(watch);
        finish_build(watch);
        bool changed = stamps_look(&watch->files);
        if (is_due && !changed)
            start_build(watch);
        is_due = changed;
    }
}

static int check_files(struct watch *watch)
{
    struct cli_args *args = &watch->args;
    struct stat scene;
    if (!args->output)
        return cli_usage_error(args, "give -o ROM");
    if (args->input && stat(args->input, &scene) != 0)
        return cli_finish(&args->diag, diag_error_in(&args->diag, args->input, 0, 0,
                                                     "cannot read it: %s", strerror(errno)));
    if (!args->input || !S_ISREG(scene.st_mode))
        return cli_usage_error(args, "only a scene in a file can be watched");
    if (paths_are_one_file(args->input, args->output) ||
        paths_are_one_file(args->input, gif_path) || paths_are_one_file(args->output, gif_path))
        return cli_usage_error(args, "the scene, the ROM and the GIF need a file each");
    return STATUS_OK;
}

int command_watch(int argc, char **argv, drop_search *search)
{
    struct watch watch = {0};
    int status;
    if (!cli_start(&spec, argc, argv, &watch.args, &status) || (status = check_files(&watch)))
        return status;
    watch.pipeline = (struct pipeline){search, watch.args.jobs};
    stamps_add(&watch.files, watch.args.input);

    sigset_t signals = awaited_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    int ending = keep_watch(&watch, &signals);
    child_stop(&watch.builder);
    child_stop(&watch.player);
    stamps_keep(&watch.files, 0);

    sigdelset(&signals, ROM_WRITTEN);
    raise(ending);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
    return STATUS_FAILED;
}
