/* Linux's share of src/lib/os, for glibc and musl alike. */
#include "lib/os/posix/extensions.h"

#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/os/executable.h"
#include "lib/os/process.h"

void unix_file_times(const struct stat *status, struct timespec *written, struct timespec *changed)
{
    *written = status->st_mtim;
    *changed = status->st_ctim;
}

/* By the system call, since opendir allocates. With 64-bit offsets its records are dirents. */
void unix_list_folder(int folder, void (*visit)(int folder, const char *name))
{
    _Alignas(struct dirent) char listing[4096];
    for (long size; (size = syscall(SYS_getdents64, folder, listing, sizeof listing)) > 0;)
        for (long at = 0; at < size;) {
            const struct dirent *entry = (const void *)(listing + at);
            visit(folder, entry->d_name);
            at += entry->d_reclen;
        }
}

void unix_widen_pipe(int descriptor, int bytes)
{
    fcntl(descriptor, F_SETPIPE_SZ, bytes);
}

void unix_end_with_parent(int signal_number)
{
    prctl(PR_SET_PDEATHSIG, signal_number);
}

void unix_adopt_orphans(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

int process_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

char *executable_own_path(void)
{
    char *path = realpath("/proc/self/exe", NULL); /* a chroot may lack /proc */
    return path ? path : realpath((const char *)(uintptr_t)getauxval(AT_EXECFN), NULL);
}
