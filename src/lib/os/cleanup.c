#include "lib/os/cleanup.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_PATHS = 16, MAX_PROCESSES = 512 };

static const char *volatile paths[MAX_PATHS];
static volatile pid_t processes[MAX_PROCESSES];

static void replace_path(const char *old, const char *new)
{
    for (int i = 0; i < MAX_PATHS; i++)
        if (paths[i] == old) {
            paths[i] = new;
            return;
        }
}

static void replace_process(pid_t old, pid_t new)
{
    for (int i = 0; i < MAX_PROCESSES; i++)
        if (processes[i] == old) {
            processes[i] = new;
            return;
        }
}

void cleanup_add_path(const char *path)
{
    replace_path(NULL, path);
}

void cleanup_forget_path(const char *path)
{
    replace_path(path, NULL);
}

void cleanup_add_process(pid_t id)
{
    replace_process(0, id);
}

void cleanup_forget_process(pid_t id)
{
    replace_process(id, 0);
}

void cleanup_forget_all(void)
{
    for (int i = 0; i < MAX_PATHS; i++)
        paths[i] = NULL;
    for (int i = 0; i < MAX_PROCESSES; i++)
        processes[i] = 0;
}

/* By system calls alone: opendir and nftw allocate, which a signal handler must not. */
static void remove_in(int parent, const char *name)
{
    if (unlinkat(parent, name, 0) == 0)
        return;
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (folder < 0)
        return;
    _Alignas(struct dirent64) char listing[4096];
    for (ssize_t size; (size = getdents64(folder, listing, sizeof listing)) > 0;)
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const void *)(listing + at);
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
                remove_in(folder, entry->d_name);
            at += entry->d_reclen;
        }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void cleanup_remove(const char *path)
{
    remove_in(AT_FDCWD, path);
}

void cleanup_now(void)
{
    for (int i = 0; i < MAX_PROCESSES; i++)
        if (processes[i])
            kill(processes[i], SIGKILL);
    for (int i = 0; i < MAX_PROCESSES; i++)
        if (processes[i])
            waitpid(processes[i], NULL, 0);
    for (int i = 0; i < MAX_PATHS; i++)
        if (paths[i])
            cleanup_remove(paths[i]);
    cleanup_forget_all();
}
