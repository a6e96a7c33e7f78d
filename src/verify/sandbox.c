#include "verify/sandbox.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/os/cleanup.h"
#include "lib/os/file.h"

#define LOG_FILE "emulator.log"
/* Debian puts MAME in /usr/games, which root's PATH lacks. */
#define GAME_FOLDERS "/usr/local/games:/usr/games"

enum {
    STREAM_DESCRIPTOR = 3,
    STREAM_BYTES = 1 << 20, /* several frames, so that the emulator seldom waits */
    MAX_WORDS = 128,
    MAX_LOG_BYTES = 1 << 20,
    LAST_WORDS_BYTES = 300,
    EXEC_FAILED = 127,
};

/* The emulator runs in another folder, so the path must be absolute. */
static char *program_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || access(path, X_OK) != 0)
        return NULL;
    char *here = path[0] == '/' ? NULL : getcwd(NULL, 0);
    char *absolute = memory_format("%s%s%s", here ? here : "", here ? "/" : "", path);
    free(here);
    return absolute;
}

static const char *chosen_path(const char *name)
{
    char *variable = memory_format("PEGFALL_%s", name);
    for (char *letter = variable; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    const char *path = getenv(variable);
    free(variable);
    return path && *path ? path : NULL;
}

char *sandbox_find(const char *name)
{
    const char *chosen = chosen_path(name), *path = getenv("PATH");
    if (chosen)
        return program_at(chosen);

    char *folders = memory_format("%s:" GAME_FOLDERS, path ? path : "/usr/bin");
    char *found = NULL, *rest = folders;
    while (rest && !found) {
        char *candidate = memory_format("%s/%s", strsep(&rest, ":"), name);
        found = program_at(candidate);
        free(candidate);
    }
    free(folders);
    return found;
}

/* Between making a thing and registering it for cleanup, no signal may come. */
static sigset_t hold_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

bool sandbox_open(struct sandbox *sandbox, const char *name, struct diag *diag)
{
    *sandbox = (struct sandbox){.name = name, .program = sandbox_find(name), .stream = -1};
    if (!sandbox->program)
        return diag_error_in(diag, name, 0, 0, "not installed");

    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *folder = memory_format("%s/pegfall-XXXXXX", parent);
    sigset_t before = hold_signals();
    sandbox->folder = mkdtemp(folder);
    int error = errno;
    if (sandbox->folder)
        cleanup_add_path(folder);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (sandbox->folder)
        return true;
    free(folder);
    diag_error_in(diag, parent, 0, 0, "cannot make a temporary folder: %s", strerror(error));
    return diag_hint(diag, "set TMPDIR to a folder that you can write to");
}

static void reap(struct sandbox *sandbox, int options)
{
    sigset_t before = hold_signals();
    if (waitpid(sandbox->process, &sandbox->status, options) != 0) {
        cleanup_forget_process(-sandbox->process);
        sandbox->process = 0;
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
}

static void stop(struct sandbox *sandbox)
{
    if (sandbox->process) {
        kill(-sandbox->process, SIGKILL);
        reap(sandbox, 0);
    }
}

void sandbox_close(struct sandbox *sandbox)
{
    stop(sandbox);
    if (sandbox->stream >= 0)
        close(sandbox->stream);
    if (sandbox->folder) {
        cleanup_remove(sandbox->folder);
        cleanup_forget_path(sandbox->folder);
    }
    free(sandbox->folder);
    free(sandbox->program);
    *sandbox = (struct sandbox){.stream = -1};
}

bool sandbox_write(const struct sandbox *sandbox, const char *file, const void *bytes, size_t size,
                   struct diag *diag)
{
    char *path = memory_format("%s/%s", sandbox->folder, file), *slash = strrchr(path, '/');
    *slash = '\0';
    bool ok = file_make_folder(path, diag);
    *slash = '/';
    ok = ok && file_write(path, bytes, size, diag);
    free(path);
    return ok;
}

static void become_emulator(const struct sandbox *sandbox, char *arguments, int stream)
{
    char *words[MAX_WORDS] = {sandbox->program};
    for (int count = 1; arguments && count < MAX_WORDS - 1; count += *words[count] != '\0')
        words[count] = strsep(&arguments, " ");

    cleanup_forget_all();
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (chdir(sandbox->folder) != 0)
        _exit(EXEC_FAILED);
    int log = open(LOG_FILE, O_WRONLY | O_CREAT, 0600);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    dup2(dup(stream), STREAM_DESCRIPTOR);

    char *home = memory_format("HOME=%s", getcwd(NULL, 0));
    /* MAME 0.251 reads some of its state before it sets it. A zeroed heap makes runs repeat. */
    char *environment[] = {home,
                           "SDL_VIDEODRIVER=dummy",
                           "SDL_AUDIODRIVER=dummy",
                           "MALLOC_PERTURB_=255",
                           "GLIBC_TUNABLES=glibc.malloc.tcache_count=0",
                           "PATH=/usr/local/bin:/usr/bin:/bin",
                           NULL};
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execve(sandbox->program, words, environment);
    _exit(EXEC_FAILED);
}

bool sandbox_launch(struct sandbox *sandbox, const char *arguments, struct diag *diag)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return diag_error_in(diag, sandbox->program, 0, 0, "cannot start: %s", strerror(errno));
    fcntl(ends[0], F_SETPIPE_SZ, STREAM_BYTES);
    sandbox->stream = ends[0];

    sigset_t before = hold_signals();
    pid_t process = fork();
    int error = errno;
    if (process == 0)
        become_emulator(sandbox, memory_format("%s", arguments), ends[1]);
    if (process > 0) {
        setpgid(process, process);
        sandbox->process = process;
        cleanup_add_process(-process);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[1]);
    return process > 0 ||
           diag_error_in(diag, sandbox->program, 0, 0, "cannot start: %s", strerror(error));
}

bool sandbox_is_running(struct sandbox *sandbox)
{
    if (sandbox->process)
        reap(sandbox, WNOHANG);
    return sandbox->process != 0;
}

/* The end of the log, on one line. */
static void add_last_words(const struct sandbox *sandbox, struct buffer *message)
{
    char *path = memory_format("%s/" LOG_FILE, sandbox->folder);
    struct buffer log = {0};
    if (file_read(path, MAX_LOG_BYTES, &log, &(struct diag){0})) {
        while (log.size && isspace(log.data[log.size - 1]))
            log.size--;
        buffer_add_text(message, log.size ? ": " : "");
        for (size_t i = log.size > LAST_WORDS_BYTES ? log.size - LAST_WORDS_BYTES : 0; i < log.size;
             i++)
            buffer_add_byte(message, isprint(log.data[i]) ? log.data[i] : ' ');
    }
    buffer_free(&log);
    free(path);
}

static bool report(struct sandbox *sandbox, bool ended, struct diag *diag)
{
    struct buffer message = {0};
    stop(sandbox);
    if (!ended)
        buffer_format(&message, "recorded nothing for %d seconds", SANDBOX_PATIENCE_SECONDS);
    else if (WIFSIGNALED(sandbox->status))
        buffer_format(&message, "ended early (%s)", strsignal(WTERMSIG(sandbox->status)));
    else
        buffer_format(&message, "ended early with status %d", WEXITSTATUS(sandbox->status));
    add_last_words(sandbox, &message);
    diag_error_in(diag, sandbox->program, 0, 0, "%s", buffer_text(&message));
    buffer_free(&message);
    return diag_hint(diag, "verify is made for Stella 6.7 and MAME 0.251; --emulator picks one");
}

bool sandbox_blame(struct sandbox *sandbox, struct diag *diag)
{
    return report(sandbox, !sandbox_is_running(sandbox), diag);
}

bool sandbox_read(struct sandbox *sandbox, void *bytes, size_t size, struct diag *diag)
{
    for (size_t done = 0; done < size;) {
        struct pollfd stream = {.fd = sandbox->stream, .events = POLLIN};
        int ready = poll(&stream, 1, SANDBOX_PATIENCE_SECONDS * 1000);
        if (ready == 0)
            return report(sandbox, false, diag);
        ssize_t count = ready < 0 ? -1 : read(stream.fd, (char *)bytes + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            return report(sandbox, true, diag);
    }
    return true;
}
