#include "lib/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/os/cleanup.h"

enum { MAX_LINK_DEPTH = 40 };

static bool cannot(const char *verb, const char *name, struct diag *diag)
{
    return diag_error_in(diag, name, 0, 0, "cannot %s it: %s", verb, strerror(errno));
}

/* Whether to try a read or a write again. Node hands its children pipes that do not block. */
static bool is_worth_retrying(int fd, short event)
{
    return errno == EINTR ||
           (errno == EAGAIN && TEMP_FAILURE_RETRY(poll(&(struct pollfd){fd, event, 0}, 1, -1)) > 0);
}

static bool refuse_size(const char *name, size_t limit, struct diag *diag)
{
    return diag_error_in(diag, name, 0, 0, "it is larger than the limit of %zu MiB", limit >> 20);
}

static bool read_all(int fd, const char *name, size_t limit, struct buffer *contents,
                     struct diag *diag)
{
    char chunk[1 << 16];
    struct stat facts;
    if (fstat(fd, &facts) == 0 && S_ISREG(facts.st_mode) && (uint64_t)facts.st_size > limit)
        return refuse_size(name, limit, diag);
    if (isatty(fd))
        diag_warn_in(diag, name, 0, 0, "reading the terminal; end with Ctrl-D, or name a file");
    buffer_add(contents, "", 0);
    for (ssize_t size; (size = read(fd, chunk, sizeof chunk)) != 0;) {
        if (size < 0 && is_worth_retrying(fd, POLLIN))
            continue;
        if (size < 0)
            return cannot("read", name, diag);
        if (contents->size + (size_t)size > limit)
            return refuse_size(name, limit, diag);
        buffer_add(contents, chunk, (size_t)size);
    }
    return true;
}

bool file_read(const char *path, size_t limit, struct buffer *contents, struct diag *diag)
{
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (fd < 0)
        return cannot("read", path, diag);
    bool ok = read_all(fd, path ? path : "<stdin>", limit, contents, diag);
    if (path)
        close(fd);
    if (!ok)
        buffer_free(contents);
    return ok;
}

bool file_read_text(const char *path, size_t limit, struct buffer *text, struct diag *diag)
{
    bool ok = file_read(path, limit, text, diag) && encoding_decode(text, path, diag);
    if (!ok)
        buffer_free(text);
    return ok;
}

static bool write_all(int fd, const uint8_t *bytes, size_t size)
{
    while (size > 0) {
        ssize_t written = write(fd, bytes, size);
        if (written < 0 && is_worth_retrying(fd, POLLOUT))
            continue;
        if (written < 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* The file at the end of any symbolic links, there or not. NULL if they lead to a descriptor. */
static char *follow_links(const char *path)
{
    char *current = memory_format("%s", path), link[PATH_MAX];
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        if (strncmp(current, "/proc/", 6) == 0 || strncmp(current, "/dev/fd/", 8) == 0)
            break;
        int length = (int)readlink(current, link, sizeof link);
        if (length <= 0)
            return current;
        int kept = link[0] == '/' ? 0 : folder_length(current);
        char *next = memory_format("%.*s%.*s", kept, current, length, link);
        free(current);
        current = next;
    }
    free(current);
    return NULL;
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

static bool replace(const char *path, const void *bytes, size_t size)
{
    char *temporary = memory_format("%.*s.pegfall-XXXXXX", folder_length(path), path);
    cleanup_add_path(temporary);
    int fd = mkostemp(temporary, O_CLOEXEC);
    bool ok = fd >= 0 && write_all(fd, bytes, size);
    if (fd >= 0) {
        fchmod(fd, mode_for(path)); /* FAT, as on a flash cartridge's card, has no modes */
        ok = close(fd) == 0 && ok && rename(temporary, path) == 0;
        int reason = errno;
        if (!ok)
            unlink(temporary);
        errno = reason;
    }
    cleanup_forget_path(temporary);
    free(temporary);
    return ok;
}

static bool write_stream(const char *path, const void *bytes, size_t size, bool is_binary,
                         struct diag *diag)
{
    const char *name = path ? path : "<stdout>";
    int fd = path ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : dup(STDOUT_FILENO);
    if (fd < 0)
        return cannot("write", name, diag);
    if (is_binary && isatty(fd)) {
        close(fd);
        diag_error_in(diag, name, 0, 0, "binary output would garble the terminal");
        diag->wrong_usage = true;
        return diag_hint(diag, "give -o FILE, or redirect it");
    }
    bool ok = write_all(fd, bytes, size);
    return (close(fd) == 0 && ok) || cannot("write", name, diag);
}

static bool write_anywhere(const char *path, const void *bytes, size_t size, bool is_binary,
                           struct diag *diag)
{
    struct stat old;
    if (path && strcmp(path, "/dev/stdout") == 0)
        path = NULL;
    bool is_file = path && (stat(path, &old) != 0 || S_ISREG(old.st_mode));
    char *target = is_file ? follow_links(path) : NULL;
    if (!target)
        return write_stream(path, bytes, size, is_binary, diag);
    bool ok = replace(target, bytes, size) || cannot("write", path, diag);
    free(target);
    return ok;
}

bool file_write(const char *path, const void *bytes, size_t size, struct diag *diag)
{
    return write_anywhere(path, bytes, size, false, diag);
}

bool file_write_binary(const char *path, const void *bytes, size_t size, struct diag *diag)
{
    return write_anywhere(path, bytes, size, true, diag);
}

bool file_make_folder(const char *path, struct diag *diag)
{
    char *folders = memory_format("%s/", *path ? path : ".");
    bool ok = true;
    for (char *slash = folders; ok && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        ok = mkdir(folders, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    ok = (ok && access(folders, F_OK) == 0) || cannot("make a folder of", path, diag);
    free(folders);
    return ok;
}
