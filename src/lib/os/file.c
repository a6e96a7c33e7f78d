#include "lib/os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/encoding.h"
#include "lib/base/memory.h"
#include "lib/os/path.h"

static bool cannot(const char *verb, const char *name, struct diag *diag)
{
    return diag_error_in(diag, name, 0, 0, "cannot %s it: %s", verb, strerror(errno));
}

static bool refuse_size(const char *name, size_t limit, struct diag *diag)
{
    return diag_error_in(diag, name, 0, 0, "it is larger than the limit of %zu MiB", limit >> 20);
}

static bool read_all(int descriptor, const char *name, size_t limit, struct buffer *contents,
                     struct diag *diag)
{
    char chunk[1 << 16];
    struct disk_entry entry = disk_look_at(descriptor);
    outputs_note_input(name, entry);
    if (entry.type == DISK_FILE && entry.size > limit)
        return refuse_size(name, limit, diag);
    if (disk_is_terminal(descriptor))
        diag_warn_in(diag, name, 0, 0, "reading the terminal; end with Ctrl-D, or name a file");
    buffer_add(contents, "", 0);
    for (long size; (size = disk_read(descriptor, chunk, sizeof chunk)) != 0;) {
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
    const char *name = path ? path : "<stdin>";
    int descriptor = disk_open_to_read(path);
    if (descriptor < 0)
        return cannot("read", name, diag);
    bool ok = read_all(descriptor, name, limit, contents, diag);
    disk_close(descriptor);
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

void file_set_kind(const char *path, enum file_kind kind)
{
    outputs_set_input_kind(path ? disk_look_up(path) : disk_look_at(STREAM_INPUT), kind);
}

static bool refuse_terminal(const char *name, struct diag *diag)
{
    diag_error_in(diag, name, 0, 0, "binary output would garble the terminal");
    diag->wrong_usage = true;
    return diag_hint(diag, "give -o FILE, or redirect it");
}

static bool write_stream(const char *path, const void *bytes, size_t size, bool is_binary,
                         struct diag *diag)
{
    const char *name = path ? path : "<stdout>";
    int descriptor = disk_open_to_append(path);
    if (descriptor < 0)
        return cannot("write", name, diag);
    bool ok = (!is_binary || !disk_is_terminal(descriptor) || refuse_terminal(name, diag)) &&
              outputs_add_stream(path, is_binary, diag) &&
              (disk_write(descriptor, bytes, size) || cannot("write", name, diag));
    return (disk_close(descriptor) || (ok && cannot("write", name, diag))) && ok;
}

/* A device, a pipe or an open descriptor cannot be replaced, so it is written at once. */
static bool write_anywhere(const char *path, enum file_kind kind, const void *bytes, size_t size,
                           bool is_binary, struct diag *diag)
{
    if (!path || strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/fd/1") == 0)
        return write_stream(NULL, bytes, size, is_binary, diag);
    struct disk_entry old = disk_look_up(path);
    char *target =
        old.type == DISK_MISSING || old.type == DISK_FILE ? path_follow_links(path) : NULL;
    bool ok = target ? outputs_add_file(path, target, kind, bytes, size, diag)
                     : write_stream(path, bytes, size, is_binary, diag);
    free(target);
    return ok;
}

bool file_write(const char *path, const void *bytes, size_t size, struct diag *diag)
{
    return write_anywhere(path, FILE_OTHER, bytes, size, false, diag);
}

bool file_write_binary(const char *path, const void *bytes, size_t size, struct diag *diag)
{
    return write_anywhere(path, FILE_OTHER, bytes, size, true, diag);
}

bool file_write_kind(const char *path, enum file_kind kind, const struct buffer *text,
                     struct diag *diag)
{
    return write_anywhere(path, kind, text->data, text->size, false, diag);
}

static bool make_folders(const char *path)
{
    struct disk_entry entry = disk_look_up(path);
    if (entry.type != DISK_MISSING) {
        errno = ENOTDIR;
        return entry.type == DISK_FOLDER;
    }
    int length = path_folder_length(path);
    bool has_parent = length > 1 && path[length - 1] != ':'; /* in C:name, that is a drive */
    char *parent = has_parent ? memory_format("%.*s", length - 1, path) : NULL;
    bool ok =
        (!parent || make_folders(parent)) &&
        (outputs_add_folder(path) || (errno == EEXIST && disk_look_up(path).type == DISK_FOLDER));
    free(parent);
    return ok;
}

bool file_make_folder(const char *path, struct diag *diag)
{
    return make_folders(*path ? path : ".") || cannot("make a folder of", path, diag);
}
