#include "lib/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/os/cleanup.h"
#include "lib/os/clock.h"
#include "lib/os/disk.h"
#include "lib/os/posix/extensions.h"
#include "lib/os/signals.h"

enum {
    PIPE_BYTES = 1 << 20, /* lets a child run well ahead of its reader */
    TOOL_DESCRIPTOR = 3,
    NOT_RUN = 127,
    POLL_MILLISECONDS = 10,
    GRACE_POLLS = 200,
};

/* For kill and waitpid, to which a negative id means a process group. */
static pid_t whole_of(const struct process *process)
{
    return (pid_t)(process->role == PROCESS_WORKER ? process->id : -process->id);
}

static void kill_now(void *thing)
{
    pid_t whole = whole_of(thing);
    kill(whole, SIGKILL);
    while (waitpid(whole, NULL, 0) > 0 || errno == EINTR)
        continue;
}

static void settle_child(enum process_role role, pid_t parent)
{
    cleanup_forget_all();
    unix_end_with_parent(role == PROCESS_JOB ? SIGTERM : SIGKILL);
    if (getppid() != parent)
        _exit(NOT_RUN);
    if (role != PROCESS_WORKER) {
        setpgid(0, 0);
        signal(SIGTTOU, SIG_IGN); /* a group in the background may still print */
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    }
    signals_release_all();
}

static bool start(struct process *process, enum process_role role, bool is_fed,
                  int (*run)(void *context, int pipe), void *context)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    int ours = ends[is_fed], theirs = ends[!is_fed];
    fcntl(ours, F_SETFD, FD_CLOEXEC);
    fcntl(theirs, F_SETFD, FD_CLOEXEC);
    unix_widen_pipe(ours, PIPE_BYTES);
    if (role == PROCESS_JOB)
        unix_adopt_orphans(); /* so that process_stop can wait for what a shell started */

    signals_hold(); /* until the child is registered for cleanup */
    pid_t parent = getpid(), id = fork();
    int reason = errno;
    if (id == 0) {
        close(ours);
        settle_child(role, parent);
        _exit(run(context, theirs));
    }
    close(theirs);
    if (id > 0) {
        if (role != PROCESS_WORKER)
            setpgid(id, id);
        *process = (struct process){.id = id, .role = role, .has_pipe = true, .pipe = ours};
        cleanup_add(kill_now, process);
    } else {
        close(ours);
    }
    signals_release();
    errno = reason;
    return id > 0;
}

bool process_fork(struct process *process, enum process_role role,
                  int (*run)(void *context, int pipe), void *context)
{
    return start(process, role, false, run, context);
}

static int become_tool(void *context, int pipe)
{
    const struct process_launch *launch = context;
    if (chdir(launch->folder) != 0)
        return NOT_RUN;
    int log = open(launch->log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    /* By way of a copy, since dup2 of a descriptor to itself would leave it to close on exec. */
    dup2(fcntl(pipe, F_DUPFD_CLOEXEC, TOOL_DESCRIPTOR + 1),
         launch->is_fed ? STDIN_FILENO : TOOL_DESCRIPTOR);
    execve(launch->arguments[0], (char *const *)launch->arguments,
           (char *const *)launch->environment);
    return NOT_RUN;
}

bool process_can_read_tools(void)
{
    return true;
}

bool process_start(struct process *process, const struct process_launch *launch)
{
    return start(process, PROCESS_TOOL, launch->is_fed, become_tool, (void *)launch);
}

static int become_shell(void *context, int pipe)
{
    const char *const *words = context;
    (void)pipe;
    execl("/bin/sh", "sh", "-c", memory_format("%s \"$@\"", words[0]), "sh", words[1],
          (char *)NULL);
    return NOT_RUN;
}

bool process_start_shell(struct process *process, const char *command, const char *argument)
{
    return process_fork(process, PROCESS_JOB, become_shell, (const char *[]){command, argument});
}

bool process_await_bytes(const struct process *process, int milliseconds)
{
    return poll(&(struct pollfd){process->pipe, POLLIN, 0}, 1, milliseconds) != 0;
}

bool process_read(const struct process *process, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        long count = disk_read(process->pipe, (char *)bytes + done, size - done);
        if (count <= 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

/* A child that has gone is an error to report, and no reason for this process to die. */
bool process_write(const struct process *process, const void *bytes, size_t size)
{
    struct sigaction before;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &before);
    bool ok = disk_write(process->pipe, bytes, size);
    sigaction(SIGPIPE, &before, NULL);
    return ok;
}

/* The child stays a zombie until process_stop, so that its id is not given to another. */
static bool learn_ending(struct process *process, int options)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process->id, &info, WEXITED | WNOWAIT | options) != 0)
        return errno == ECHILD; /* as when the program was started with SIGCHLD ignored */
    if (!info.si_pid)
        return false;
    bool exited = info.si_code == CLD_EXITED;
    process->status = info.si_status;
    process->killed_by = exited ? NULL : strsignal(info.si_status);
    process->lost_its_reader = !exited && info.si_status == SIGPIPE;
    return true;
}

static void close_pipe(struct process *process)
{
    if (process->has_pipe)
        close(process->pipe);
    process->has_pipe = false;
}

void process_wait(struct process *process)
{
    close_pipe(process);
    while (process->id && !learn_ending(process, 0) && errno == EINTR)
        continue;
}

bool process_has_ended(struct process *process)
{
    return !process->id || learn_ending(process, WNOHANG);
}

static bool ends_when_asked(const struct process *process)
{
    kill(whole_of(process), SIGTERM);
    for (int polls = 0; polls < GRACE_POLLS;) {
        pid_t ended = waitpid(whole_of(process), NULL, WNOHANG);
        if (ended < 0)
            return true;
        if (ended == 0) {
            clock_sleep(POLL_MILLISECONDS);
            polls++;
        }
    }
    return false;
}

void process_stop(struct process *process)
{
    if (!process->id)
        return;
    signals_hold();
    if (process->role != PROCESS_JOB || !ends_when_asked(process))
        kill_now(process);
    cleanup_forget(process);
    close_pipe(process);
    process->id = 0;
    signals_release();
}
