/*
 * pegfall watch: rebuild on every save.
 *
 * Each build runs in a child, so that a newer save can cut a long one short. Signals are held
 * here and noticed between looks at the files, so the children always end in good order.
 * Where there is no fork, as on Windows, it runs in this process and a save waits for its end.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/cli/cli.h"
#include "lib/cli/report.h"
#include "lib/doc/doc.h"
#include "lib/json/number_table.h"
#include "lib/os/clock.h"
#include "lib/os/file.h"
#include "lib/os/process.h"
#include "lib/os/signals.h"
#include "pegfall/build.h"
#include "pegfall/commands.h"
#include "pegfall/stamps.h"
#include "preview/media/gif.h"
#include "preview/stats.h"

enum { LOOK_MILLISECONDS = 50, NO_PIPE = -1 };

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
    struct buffer cache; /* JSON: the parts of the last good build, for pipeline.h */
    struct stamps files; /* the scene first */
    struct process builder, player;
};

static bool write_gif(struct playback *playback, int jobs, struct diag *diag)
{
    struct buffer gif = {0};
    bool ok = gif_encode(playback, (struct clip){0}, jobs, &gif, diag) &&
              file_write_binary(gif_path, gif.data, gif.size, diag);
    buffer_free(&gif);
    return ok;
}

/* The ROM is put in place before the GIF is drawn, so a bad path must come to light first. */
static bool try_gif_path(struct diag *diag)
{
    bool ok = !gif_path || file_write(gif_path, "", 0, diag);
    outputs_discard();
    return ok;
}

static bool print_figures(struct playback *playback, const struct build *build, const char *rom,
                          struct diag *diag)
{
    json_t *stats = stats_collect(playback, &build->cartridge);
    struct buffer line = {0};
    buffer_format(&line, "%s: ", rom);
    stats_format_line(stats, &line);
    bool ok = file_write(NULL, line.data, line.size, diag);
    buffer_free(&line);
    json_decref(stats);
    return ok;
}

static void complain(struct watch *watch, const char *what, const char *why)
{
    diag_error_in(&watch->args.diag, "", 0, 0, "%s: %s", what, why);
    report_error(&watch->args.diag);
}

/* The command is the user's own shell text; the ROM's path reaches it only as an argument. */
static void restart_player(struct watch *watch)
{
    const char *rom = watch->args.output;
    char *argument = memory_format("%s%s", *rom == '-' ? "./" : "", rom);
    process_stop(&watch->player);
    if (!process_start_shell(&watch->player, run_command, argument))
        complain(watch, "cannot start the command", strerror(errno));
    free(argument);
}

/* Tells the watching process that the ROM is ready. */
static void send_cache(struct watch *watch, const json_t *cache, int pipe)
{
    json_t *lists = tables_unpacked(cache);
    char *text = json_dumps(lists, JSON_COMPACT);
    json_decref(lists);
    const size_t size = strlen(text);
    if (pipe != NO_PIPE) {
        disk_write(pipe, &size, sizeof size);
        disk_write(pipe, text, size);
    } else {
        buffer_free(&watch->cache);
        buffer_add(&watch->cache, text, size);
        if (run_command)
            restart_player(watch);
    }
    free(text);
}

static bool receive_cache(struct watch *watch)
{
    size_t size;
    if (!process_await_bytes(&watch->builder, 0) ||
        !process_read(&watch->builder, &size, sizeof size))
        return false;
    char *text = NEW_ARRAY(char, size);
    buffer_free(&watch->cache);
    if (process_read(&watch->builder, text, size))
        buffer_add(&watch->cache, text, size);
    free(text);
    return true;
}

/* The cache is sent once the ROM is ready, as the GIF may take a while. */
static int build_once(void *context, int pipe)
{
    struct watch *watch = context;
    struct cli_args fresh = watch->args, *args = &fresh;
    struct diag *diag = &args->diag;
    struct build build;
    struct playback playback = {0};
    json_t *cache = json_loads(watch->cache.size ? buffer_text(&watch->cache) : "[]", 0, NULL);
    outputs_begin();
    bool ok = build_make(&build, args, ALL_PARTS, cache, diag) && try_gif_path(diag) &&
              build_write_rom(&build, args->output, diag) && outputs_commit(diag);
    if (ok)
        send_cache(watch, cache, pipe);
    json_decref(cache);
    ok = ok && playback_open(&playback, &build.production, diag) &&
         (!gif_path || write_gif(&playback, args->jobs, diag)) &&
         print_figures(&playback, &build, args->output, diag);
    playback_close(&playback);
    build_free(&build);
    return cli_finish(diag, ok);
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

static void build_here(struct watch *watch)
{
    signals_release();
    build_once(watch, NO_PIPE);
    signals_hold();
}

static void start_build(struct watch *watch)
{
    process_stop(&watch->builder);
    list_named_files(watch);
    if (process_fork(&watch->builder, PROCESS_JOB, build_once, watch))
        return;
    if (errno == ENOSYS)
        build_here(watch);
    else
        complain(watch, "cannot start the build", strerror(errno));
}

static void follow_build(struct watch *watch)
{
    struct process *builder = &watch->builder;
    if (!builder->id)
        return;
    bool has_ended = process_has_ended(builder);
    if (receive_cache(watch) && run_command)
        restart_player(watch);
    if (!has_ended)
        return;
    process_stop(builder);
    if (builder->lost_its_reader)
        signals_raise_closed_pipe(); /* nobody reads the figures any more */
    else if (builder->killed_by)
        complain(watch, "the build died", builder->killed_by);
}

/* Until a signal comes. A build starts once the files have stopped changing. */
static void keep_watch(struct watch *watch)
{
    for (bool is_due = true; !signals_are_waiting();) {
        clock_sleep(LOOK_MILLISECONDS);
        follow_build(watch);
        bool changed = stamps_look(&watch->files);
        if (is_due && !changed)
            start_build(watch);
        is_due = changed;
    }
}

static int check_files(struct watch *watch)
{
    struct cli_args *args = &watch->args;
    if (!args->output)
        return cli_usage_error(args, "give -o ROM");
    if (args->input && disk_look_up(args->input).type == DISK_MISSING)
        return cli_finish(&args->diag, diag_error_in(&args->diag, args->input, 0, 0,
                                                     "cannot read it: %s", strerror(errno)));
    if (!args->input || disk_look_up(args->input).type != DISK_FILE)
        return cli_usage_error(args, "only a scene in a file can be watched");
    if (outputs_share_a_file(args->input, args->output) ||
        outputs_share_a_file(args->input, gif_path) || outputs_share_a_file(args->output, gif_path))
        return cli_usage_error(args, "the scene, the ROM and the GIF need a file each");
    return STATUS_OK;
}

int command_watch(int argc, char **argv)
{
    struct watch watch = {0};
    int status;
    if (!cli_start(&spec, argc, argv, &watch.args, &status) || (status = check_files(&watch)))
        return status;
    stamps_add(&watch.files, watch.args.input);

    signals_hold();
    keep_watch(&watch);
    process_stop(&watch.builder);
    process_stop(&watch.player);
    stamps_keep(&watch.files, 0);
    buffer_free(&watch.cache);
    signals_release();
    return STATUS_FAILED;
}
