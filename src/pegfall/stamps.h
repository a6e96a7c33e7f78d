/*
 * Notices when files are saved, by looking at their paths from time to time.
 *
 * Unlike the kernel's notifications, this needs no special case for an editor that saves by
 * rename, a symbolic link, a folder that is not there yet or a network share.
 */
#ifndef PEGFALL_STAMPS_H
#define PEGFALL_STAMPS_H

#include <stdbool.h>

#include "lib/os/disk.h"

struct stamp {
    char *path;
    struct disk_entry entry;
};

/* Start from {0}. */
struct stamps {
    struct stamp *files;
    int count;
};

/* Remembers the file as it is now, unless it is known already. */
void stamps_add(struct stamps *stamps, const char *path);

/* Forgets all but the first `count` files. */
void stamps_keep(struct stamps *stamps, int count);

/* Whether any file has changed since it was added or last looked at. */
bool stamps_look(struct stamps *stamps);

#endif
