#include "lib/os/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/cleanup.h"

/* Lets a worker run well ahead of one that has met a slow task. */
enum { PIPE_BYTES = 1 << 20, MAX_WORKERS = 256 };

/* Worker w runs tasks w, w + jobs..., and sends each result after its size. */
struct worker {
    pid_t id;
    FILE *results;
};

static int core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static void run_here(const struct pool_work *work)
{
    struct buffer result = {0};
    for (int index = 0; index < work->count; index++) {
        result.size = 0;
        work->run(work->context, index, &result);
        if (!work->collect(work->context, index, result.data, result.size))
            break;
    }
    buffer_free(&result);
}

static _Noreturn void serve(const struct pool_work *work, int first, int step, int fd)
{
    FILE *out = fdopen(fd, "w");
    struct buffer result = {0};
    for (int index = first; out && index < work->count; index += step) {
        result.size = 0;
        work->run(work->context, index, &result);
        fwrite(&result.size, sizeof result.size, 1, out);
        if (result.size)
            fwrite(result.data, 1, result.size, out);
        if (fflush(out) != 0)
            break;
    }
    _exit(0);
}

static bool start(struct worker *worker, const struct pool_work *work, int first, int step)
{
    int ends[2];
    pid_t parent = getpid();
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);

    /* No signal may find a worker unregistered, or a child with its parent's duties. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    worker->id = fork();
    if (worker->id == 0)
        cleanup_forget_all();
    else if (worker->id > 0)
        cleanup_add_process(worker->id);
    sigprocmask(SIG_SETMASK, &before, NULL);

    if (worker->id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(1);
        close(ends[0]);
        serve(work, first, step, ends[1]);
    }
    close(ends[1]);
    worker->results = fdopen(ends[0], "r");
    return worker->id > 0 && worker->results;
}

static void stop(struct worker *worker)
{
    if (worker->id > 0) {
        kill(worker->id, SIGKILL);
        cleanup_forget_process(worker->id);
        TEMP_FAILURE_RETRY(waitpid(worker->id, NULL, 0));
    }
    if (worker->results)
        fclose(worker->results);
}

static bool collect_all(const struct pool_work *work, const struct worker *workers, int jobs)
{
    bool alive = true, wanted = true;
    for (int index = 0; alive && wanted && index < work->count; index++) {
        FILE *in = workers[index % jobs].results;
        size_t size;
        if (fread(&size, sizeof size, 1, in) != 1)
            return false;
        void *result = memory_resize(NULL, size, 1);
        alive = fread(result, 1, size, in) == size;
        wanted = alive && work->collect(work->context, index, result, size);
        free(result);
    }
    return alive;
}

bool pool_run(const struct pool_work *work, struct diag *diag)
{
    int jobs = int_min(int_min(work->jobs ? work->jobs : core_count(), work->count), MAX_WORKERS);
    if (jobs <= 1) {
        run_here(work);
        return true;
    }
    struct worker workers[MAX_WORKERS] = {0};
    bool ok = true;
    for (int w = 0; ok && w < jobs; w++)
        ok = start(&workers[w], work, w, jobs) ||
             diag_error_in(diag, "", 0, 0, "cannot start a worker process: %s", strerror(errno));
    if (ok && !collect_all(work, workers, jobs))
        ok = diag_error_in(diag, "", 0, 0, "a worker process died before its work was done");
    for (int w = 0; w < jobs; w++)
        stop(&workers[w]);
    return ok || diag_hint(diag, "--jobs 1 needs no workers, and less memory");
}
