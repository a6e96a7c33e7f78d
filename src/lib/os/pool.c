#include "lib/os/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/os/disk.h"
#include "lib/os/process.h"

enum { MAX_WORKERS = 256 };

/* A worker runs tasks first, first + step..., and sends each result after its size. */
struct pool_share {
    const struct pool_work *work;
    int first, step;
};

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

static int serve(void *context, int pipe)
{
    const struct pool_share *share = context;
    struct buffer result = {0}, message = {0};
    bool ok = true;
    for (int index = share->first; ok && index < share->work->count; index += share->step) {
        result.size = message.size = 0;
        share->work->run(share->work->context, index, &result);
        buffer_add(&message, &result.size, sizeof result.size);
        buffer_add(&message, buffer_text(&result), result.size);
        ok = disk_write(pipe, message.data, message.size);
    }
    buffer_free(&result);
    buffer_free(&message);
    return !ok;
}

static bool collect_all(const struct pool_work *work, const struct process *workers, int jobs)
{
    bool alive = true, wanted = true;
    for (int index = 0; alive && wanted && index < work->count; index++) {
        const struct process *worker = &workers[index % jobs];
        size_t size;
        if (!process_read(worker, &size, sizeof size))
            return false;
        void *result = memory_resize(NULL, size, 1);
        alive = process_read(worker, result, size);
        wanted = alive && work->collect(work->context, index, result, size);
        free(result);
    }
    return alive;
}

bool pool_run(const struct pool_work *work, struct diag *diag)
{
    int asked = work->jobs ? work->jobs : process_core_count();
    int jobs = int_min(int_min(asked, work->count), MAX_WORKERS), started = 0;
    struct process workers[MAX_WORKERS] = {0};
    while (jobs > 1 && started < jobs &&
           process_fork(&workers[started], PROCESS_WORKER, serve,
                        &(struct pool_share){work, started, jobs}))
        started++;
    if (jobs <= 1 || (started == 0 && errno == ENOSYS)) {
        run_here(work);
        return true;
    }
    bool ok = started == jobs ||
              diag_error_in(diag, "", 0, 0, "cannot start a worker process: %s", strerror(errno));
    if (ok && !collect_all(work, workers, jobs))
        ok = diag_error_in(diag, "", 0, 0, "a worker process died before its work was done");
    for (int w = 0; w < started; w++)
        process_stop(&workers[w]);
    return ok || diag_hint(diag, "--jobs 1 needs no workers, and less memory");
}
