/* The studio's files are in memory, have no links, and can only be read. */
#include "lib/os/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/os/path.h"

static struct disk_entry entry_of(const struct stat *status)
{
    return (struct disk_entry){.type = S_ISDIR(status->st_mode) ? DISK_FOLDER : DISK_FILE,
                               .number = status->st_ino,
                               .size = (uint64_t)status->st_size};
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
    return disk_look_up(path).type != DISK_MISSING;
}

bool disk_is_terminal(int descriptor)
{
    (void)descriptor;
    return false;
}

int disk_open_to_read(const char *path)
{
    return path ? open(path, O_RDONLY) : STDIN_FILENO;
}

long disk_read(int descriptor, void *bytes, size_t size)
{
    return read(descriptor, bytes, size);
}

bool disk_write(int descriptor, const void *bytes, size_t size)
{
    return write(descriptor, bytes, size) == (ssize_t)size;
}

bool disk_close(int descriptor)
{
    return close(descriptor) == 0;
}

static int refuse_to_write(const char *path)
{
    (void)path;
    errno = EROFS;
    return -1;
}

int disk_open_to_append(const char *path)
{
    return refuse_to_write(path);
}

int disk_create_beside(const char *path, char **created)
{
    *created = NULL;
    return refuse_to_write(path);
}

bool disk_rename(const char *from, const char *to)
{
    (void)from;
    return refuse_to_write(to) == 0;
}

bool disk_link(const char *from, const char *to)
{
    return disk_rename(from, to);
}

bool disk_make_folder(const char *path)
{
    return refuse_to_write(path) == 0;
}

void disk_remove(const char *path)
{
    refuse_to_write(path);
}

char *path_follow_links(const char *path)
{
    return memory_format("%s", path);
}

bool path_is_absolute(const char *path)
{
    return *path == '/';
}

char *path_make_absolute(const char *path)
{
    return memory_format("%s%s", path_is_absolute(path) ? "" : "/", path);
}

int path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}
