#include "lib/os/sandbox.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/cleanup.h"
#include "lib/os/clock.h"
#include "lib/os/disk.h"
#include "lib/os/executable.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "lib/os/signals.h"

#define LOG_FILE "tool.log"

enum {
    MAX_WORDS = 128,
    MAX_LOG_BYTES = 1 << 20,
    QUOTED_LOG_BYTES = 300,
    POLL_MILLISECONDS = 10,
    ENDING_POLLS = 200,
};

/* Free it. */
static char *variable_for(const char *name)
{
    char *variable = memory_format("PEGFALL_%s", name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return variable;
}

/* NULL if the environment makes no choice. */
static const char *chosen_program(const char *name)
{
    char *variable = variable_for(name);
    const char *chosen = getenv(variable);
    free(variable);
    return chosen && *chosen ? chosen : NULL;
}

char *sandbox_find(const char *name)
{
    const char *chosen = chosen_program(name);
    return chosen ? executable_at(chosen) : executable_search(name);
}

bool sandbox_blame_variable(const char *name, struct diag *diag)
{
    if (!chosen_program(name))
        return false;
    char *variable = variable_for(name);
    diag_error_in(diag, "", 0, 0, "%s is \"%s\", which is not the path of a program", variable,
                  chosen_program(name));
    diag_hint(diag, "correct it, or unset it to look for %s in PATH", name);
    free(variable);
    return true;
}

static void remove_folder(void *folder)
{
    disk_remove_tree(folder);
}

bool sandbox_open(struct sandbox *sandbox, const char *name, struct diag *diag)
{
    *sandbox = (struct sandbox){.name = name, .program = sandbox_find(name)};
    if (!sandbox->program)
        return diag_error_in(diag, name, 0, 0, "not installed");

    char *parent = path_make_absolute(disk_temporary_folder());
    signals_hold(); /* until the folder is registered for cleanup */
    sandbox->folder = disk_make_private_folder(parent);
    if (sandbox->folder)
        cleanup_add(remove_folder, sandbox->folder);
    else
        diag_error_in(diag, parent, 0, 0, "cannot make a temporary folder: %s", strerror(errno));
    signals_release();
    free(parent);
    return sandbox->folder || diag_hint(diag, "set TMPDIR to a folder that you can write to");
}

void sandbox_close(struct sandbox *sandbox)
{
    process_stop(&sandbox->process);
    if (sandbox->folder) {
        disk_remove_tree(sandbox->folder);
        cleanup_forget(sandbox->folder);
    }
    free(sandbox->folder);
    free(sandbox->program);
    *sandbox = (struct sandbox){0};
}

/* Not by file_write, since these are none of the command's outputs and must be there at once. */
bool sandbox_write(const struct sandbox *sandbox, const char *file, const void *bytes, size_t size,
                   struct diag *diag)
{
    for (const char *slash = file; (slash = strchr(slash + 1, '/'));) {
        char *folder = memory_format("%s/%.*s", sandbox->folder, (int)(slash - file), file);
        disk_make_folder(folder);
        free(folder);
    }
    char *path = memory_format("%s/%s", sandbox->folder, file), *created;
    int descriptor = disk_create_beside(path, &created);
    bool ok = descriptor >= 0 && disk_write(descriptor, bytes, size);
    ok = descriptor >= 0 && disk_close(descriptor) && ok && disk_rename(created, path);
    if (!ok)
        diag_error_in(diag, path, 0, 0, "cannot write it: %s", strerror(errno));
    free(created);
    free(path);
    return ok;
}

static bool launch(struct sandbox *sandbox, const char *arguments, bool is_fed, struct diag *diag)
{
    char *text = memory_format("%s", arguments), *home = memory_format("HOME=%s", sandbox->folder);
    const char *words[MAX_WORDS + 1] = {sandbox->program, strtok(text, " ")};
    for (int i = 2; i < MAX_WORDS && words[i - 1]; i++)
        words[i] = strtok(NULL, " ");
    /* MAME 0.251 reads some of its state before it sets it. A zeroed heap makes runs repeat. */
    const char *environment[] = {home,
                                 "SDL_VIDEODRIVER=dummy",
                                 "SDL_AUDIODRIVER=dummy",
                                 "MALLOC_PERTURB_=255",
                                 "GLIBC_TUNABLES=glibc.malloc.tcache_count=0",
                                 "PATH=/usr/local/bin:/usr/bin:/bin",
                                 NULL};
    const struct process_launch how = {words, environment, sandbox->folder, LOG_FILE, is_fed};
    bool ok = process_start(&sandbox->process, &how) ||
              diag_error_in(diag, sandbox->program, 0, 0, "cannot start: %s", strerror(errno));
    free(text);
    free(home);
    return ok;
}

bool sandbox_launch(struct sandbox *sandbox, const char *arguments, struct diag *diag)
{
    return launch(sandbox, arguments, false, diag);
}

bool sandbox_launch_fed(struct sandbox *sandbox, const char *arguments, struct diag *diag)
{
    return launch(sandbox, arguments, true, diag);
}

bool sandbox_is_running(struct sandbox *sandbox)
{
    return !process_has_ended(&sandbox->process);
}

static bool read_file(const struct sandbox *sandbox, const char *file, size_t limit,
                      struct buffer *contents, struct diag *diag)
{
    char *path = memory_format("%s/%s", sandbox->folder, file);
    bool ok = file_read(path, limit, contents, diag);
    free(path);
    return ok;
}

/* On one line. */
static void add_end_of_log(const struct sandbox *sandbox, struct buffer *message)
{
    struct buffer log = {0};
    read_file(sandbox, LOG_FILE, MAX_LOG_BYTES, &log, &(struct diag){0});
    while (log.size && isspace(log.data[log.size - 1]))
        log.size--;
    buffer_add_text(message, log.size ? ": " : "");
    for (size_t i = log.size > QUOTED_LOG_BYTES ? log.size - QUOTED_LOG_BYTES : 0; i < log.size;
         i++)
        buffer_add_byte(message, isprint(log.data[i]) ? log.data[i] : ' ');
    buffer_free(&log);
}

bool sandbox_blame(struct sandbox *sandbox, struct diag *diag)
{
    const struct process *process = &sandbox->process;
    struct buffer message = {0};
    /* A tool's pipe closes a moment before it has ended. */
    for (int polls = 0; polls < ENDING_POLLS && sandbox_is_running(sandbox); polls++)
        clock_sleep(POLL_MILLISECONDS);
    if (sandbox_is_running(sandbox))
        buffer_add_text(&message, "stopped answering");
    else if (process->killed_by)
        buffer_format(&message, "ended early (%s)", process->killed_by);
    else
        buffer_format(&message, "ended early with status %d", process->status);
    process_stop(&sandbox->process);
    add_end_of_log(sandbox, &message);
    diag_error_in(diag, sandbox->program, 0, 0, "%s", buffer_text(&message));
    buffer_free(&message);
    return false;
}

bool sandbox_read(struct sandbox *sandbox, void *bytes, size_t size, struct diag *diag)
{
    for (size_t done = 0; done < size;) {
        long count = process_await_bytes(&sandbox->process, SANDBOX_PATIENCE_SECONDS * 1000)
                         ? disk_read(sandbox->process.pipe, (char *)bytes + done, size - done)
                         : 0;
        if (count <= 0)
            return sandbox_blame(sandbox, diag);
        done += (size_t)count;
    }
    return true;
}

bool sandbox_feed(struct sandbox *sandbox, const void *bytes, size_t size, struct diag *diag)
{
    return process_write(&sandbox->process, bytes, size) || sandbox_blame(sandbox, diag);
}

bool sandbox_collect(struct sandbox *sandbox, const char *file, size_t limit,
                     struct buffer *contents, struct diag *diag)
{
    process_wait(&sandbox->process);
    if (sandbox->process.status != 0)
        return sandbox_blame(sandbox, diag);
    return read_file(sandbox, file, limit, contents, diag);
}
