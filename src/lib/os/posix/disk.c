#include "lib/os/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/os/path.h"
#include "lib/os/posix/extensions.h"

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static struct disk_entry entry_of(const struct stat *status)
{
    struct timespec written, changed;
    unix_file_times(status, &written, &changed);
    return (struct disk_entry){
        .type = S_ISREG(status->st_mode)   ? DISK_FILE
                : S_ISDIR(status->st_mode) ? DISK_FOLDER
                                           : DISK_SPECIAL,
        .device = (uint64_t)status->st_dev,
        .number = (uint64_t)status->st_ino,
        .size = (uint64_t)status->st_size,
        .written_at = nanoseconds(written),
        .changed_at = nanoseconds(changed),
    };
}

struct disk_entry disk_look_up(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? entry_of(&status) : (struct disk_entry){0};
}

struct disk_entry disk_look_at(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? entry_of(&status) : (struct disk_entry){0};
}

bool disk_has_name(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool disk_is_terminal(int descriptor)
{
    return isatty(descriptor);
}

int disk_open_to_read(const char *path)
{
    return path ? open(path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
}

int disk_open_to_append(const char *path)
{
    if (path && strcmp(path, "/dev/stderr") == 0) /* a socket cannot be opened again */
        return dup(STDERR_FILENO);
    return path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : dup(STDOUT_FILENO);
}

static mode_t mode_for(const char *path)
{
    struct stat old;
    if (stat(path, &old) == 0)
        return old.st_mode & 0777;
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

int disk_create_beside(const char *path, char **created)
{
    *created = memory_format("%.*s.pegfall-XXXXXX", path_folder_length(path), path);
    int descriptor = mkstemp(*created);
    if (descriptor >= 0)
        fchmod(descriptor, mode_for(path)); /* it may fail: a flash cartridge's FAT has no modes */
    return descriptor;
}

/* Whether to try a read or a write again. Node hands its children pipes that do not block. */
static bool is_worth_retrying(int descriptor, short event)
{
    if (errno == EAGAIN && poll(&(struct pollfd){descriptor, event, 0}, 1, -1) > 0)
        return true;
    return errno == EINTR;
}

long disk_read(int descriptor, void *bytes, size_t size)
{
    ssize_t count;
    do
        count = read(descriptor, bytes, size);
    while (count < 0 && is_worth_retrying(descriptor, POLLIN));
    return (long)count;
}

bool disk_write(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = write(descriptor, (const char *)bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!is_worth_retrying(descriptor, POLLOUT))
            return false;
    }
    return true;
}

bool disk_close(int descriptor)
{
    return close(descriptor) == 0;
}

bool disk_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool disk_link(const char *from, const char *to)
{
    return link(from, to) == 0;
}

bool disk_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

const char *disk_temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && *chosen ? chosen : "/tmp";
}

char *disk_make_private_folder(const char *parent)
{
    char *path = memory_format("%s/pegfall-XXXXXX", parent);
    if (mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

char *disk_find_by_prefix(const char *folder, const char *prefix)
{
    char *path = NULL;
    DIR *listing = opendir(folder);
    for (const struct dirent *file; listing && !path && (file = readdir(listing));)
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0)
            path = memory_format("%s/%s", folder, file->d_name);
    if (listing)
        closedir(listing);
    return path;
}

void disk_remove(const char *path)
{
    if (unlink(path) != 0)
        rmdir(path);
}

static void remove_in(int parent, const char *name)
{
    if (strcmp(name, ".") == 0 || strcmp(name, "..") == 0 || unlinkat(parent, name, 0) == 0)
        return;
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    if (folder < 0)
        return;
    unix_list_folder(folder, remove_in);
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

void disk_remove_tree(const char *path)
{
    remove_in(AT_FDCWD, path);
}
