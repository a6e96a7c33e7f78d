/*
 * The file system's own calls. Paths are UTF-8, and bytes pass unchanged. A failure sets errno.
 * Most code wants file.h, which adds limits, messages and the protection of outputs.h.
 */
#ifndef LIB_OS_DISK_H
#define LIB_OS_DISK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum standard_stream { STREAM_INPUT, STREAM_OUTPUT, STREAM_ERROR }; /* these are descriptors */

/* All zero for a file that is missing. */
struct disk_entry {
    enum { DISK_MISSING, DISK_FILE, DISK_FOLDER, DISK_SPECIAL } type;
    uint64_t device, number; /* the same under each of a file's names */
    uint64_t size;
    uint64_t written_at, changed_at; /* its contents; anything about it. In nanoseconds */
};

struct disk_entry disk_look_up(const char *path); /* through symbolic links */
struct disk_entry disk_look_at(int descriptor);

static inline bool disk_entries_are_one(struct disk_entry a, struct disk_entry b)
{
    return a.type != DISK_MISSING && a.type == b.type && a.device == b.device &&
           a.number == b.number;
}

/* Whether the name is taken, even by a symbolic link that leads nowhere. */
bool disk_has_name(const char *path);

bool disk_is_terminal(int descriptor);

/* These give a descriptor, or -1. A NULL path is standard input or standard output. */
int disk_open_to_read(const char *path);
int disk_open_to_append(const char *path);
/* A new hidden file in the folder of `path`, with that file's permissions. Free *created. */
int disk_create_beside(const char *path, char **created);

/* Waits for some bytes. Returns how many it got: 0 at the end, and -1 after a failure. */
long disk_read(int descriptor, void *bytes, size_t size);
bool disk_write(int descriptor, const void *bytes, size_t size); /* safe in a signal handler */
bool disk_close(int descriptor);

/* Replaces `to` in one step. */
bool disk_rename(const char *from, const char *to);
/* Gives a file a second name. Not every file system can. */
bool disk_link(const char *from, const char *to);

bool disk_make_folder(const char *path);
/* Where temporary files belong. */
const char *disk_temporary_folder(void);
/* Makes a new folder in `parent` that only this user can read. Free the path; NULL if it fails. */
char *disk_make_private_folder(const char *parent);
/* The path of a file in the folder whose name starts so, to be freed, or NULL. */
char *disk_find_by_prefix(const char *folder, const char *prefix);

/* These follow no link, and are safe in a signal handler. */
void disk_remove(const char *path);      /* a file, or an empty folder */
void disk_remove_tree(const char *path); /* a file, or a folder with all that it holds */

#endif
