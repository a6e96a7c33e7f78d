/* Windows cannot fork, nor give a program a descriptor 3. A process's id points to its child. */
#include "lib/os/process.h"

#include <errno.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/os/cleanup.h"
#include "lib/os/disk.h"
#include "lib/os/signals.h"
#include "lib/os/windows/child.h"

enum { PIPE_BYTES = 1 << 20, KILLED = 1 };

static bool is_unsupported(void)
{
    errno = ENOSYS;
    return false;
}

int process_core_count(void)
{
    return 1;
}

bool process_can_read_tools(void)
{
    return false;
}

bool process_fork(struct process *process, enum process_role role,
                  int (*run)(void *context, int pipe), void *context)
{
    (void)process;
    (void)role;
    (void)run;
    (void)context;
    return is_unsupported();
}

static struct child *child_of(const struct process *process)
{
    return (struct child *)process->id;
}

static void kill_now(void *thing)
{
    const struct child *child = child_of(thing);
    TerminateJobObject(child->job, KILLED);
    TerminateProcess(child->process, KILLED); /* in case it could not join the job */
    WaitForSingleObject(child->process, INFINITE);
}

static bool start(struct process *process, enum process_role role, const char *program,
                  const char *line, const char *folder, const HANDLE streams[3])
{
    struct child child;
    signals_hold(); /* until the child is registered for cleanup */
    bool ok = child_start(&child, program, line, folder, streams);
    if (ok) {
        *process = (struct process){(intptr_t)memory_copy(&child, 1, sizeof child), .role = role};
        cleanup_add(kill_now, process);
    }
    signals_release();
    return ok;
}

/* The tool keeps this environment, since Windows' own libraries cannot start without it. */
static bool start_fed(struct process *process, const struct process_launch *launch, HANDLE log)
{
    HANDLE theirs, ours;
    if (!win32_check(CreatePipe(&theirs, &ours, NULL, PIPE_BYTES)))
        return false;
    char *line = child_command_line(launch->arguments);
    bool ok = start(process, PROCESS_TOOL, launch->arguments[0], line, launch->folder,
                    (HANDLE[]){theirs, log, log});
    free(line);
    CloseHandle(theirs);
    process->has_pipe = ok;
    if (ok)
        process->pipe = win32_descriptor(ours);
    else
        CloseHandle(ours);
    return ok;
}

bool process_start(struct process *process, const struct process_launch *launch)
{
    if (!launch->is_fed)
        return is_unsupported();
    char *path = memory_format("%s\\%s", launch->folder, launch->log);
    HANDLE log = win32_open(path, GENERIC_WRITE, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL);
    free(path);
    if (!log)
        return false;
    bool ok = start_fed(process, launch, log);
    CloseHandle(log);
    return ok;
}

/* The argument goes by a variable, since cmd expands a % even between quotes, but only once. */
bool process_start_shell(struct process *process, const char *command, const char *argument)
{
    wchar_t *wide = win32_to_wide(argument);
    SetEnvironmentVariableW(L"PEGFALL_ARGUMENT", wide);
    free(wide);
    char *shell = win32_variable("ComSpec");
    char *line = memory_format("cmd /d /v:off /s /c \"%s \"%%PEGFALL_ARGUMENT%%\"\"", command);
    HANDLE nothing = win32_open("NUL", GENERIC_READ, OPEN_EXISTING, 0);
    bool ok = start(process, PROCESS_JOB, shell ? shell : "", line, NULL,
                    (HANDLE[]){nothing, win32_handle(STREAM_OUTPUT), win32_handle(STREAM_ERROR)});
    CloseHandle(nothing);
    free(line);
    free(shell);
    return ok;
}

/* No child's pipe leads here, so a read ends at once. */
bool process_await_bytes(const struct process *process, int milliseconds)
{
    (void)process;
    (void)milliseconds;
    return true;
}

bool process_read(const struct process *process, void *bytes, size_t size)
{
    (void)process;
    (void)bytes;
    (void)size;
    return is_unsupported();
}

bool process_write(const struct process *process, const void *bytes, size_t size)
{
    return disk_write(process->pipe, bytes, size);
}

static void close_pipe(struct process *process)
{
    if (process->has_pipe)
        disk_close(process->pipe);
    process->has_pipe = false;
}

void process_wait(struct process *process)
{
    close_pipe(process);
    if (process->id)
        child_await(child_of(process), INFINITE, &process->status);
}

bool process_has_ended(struct process *process)
{
    return !process->id || child_await(child_of(process), 0, &process->status);
}

/* A job is killed outright too: Windows has no one way to ask a program to end. */
void process_stop(struct process *process)
{
    struct child *child = child_of(process);
    if (!child)
        return;
    signals_hold();
    kill_now(process);
    cleanup_forget(process);
    close_pipe(process);
    CloseHandle(child->process);
    CloseHandle(child->job);
    free(child);
    process->id = 0;
    signals_release();
}
