#include "pegfall/stamps.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

static struct stat status_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

void stamps_add(struct stamps *stamps, const char *path)
{
    for (int i = 0; i < stamps->count; i++)
        if (strcmp(stamps->files[i].path, path) == 0)
            return;
    stamps->files = memory_resize(stamps->files, (size_t)stamps->count + 1, sizeof(struct stamp));
    stamps->files[stamps->count++] = (struct stamp){memory_format("%s", path), status_of(path)};
}

void stamps_keep(struct stamps *stamps, int count)
{
    while (stamps->count > count)
        free(stamps->files[--stamps->count].path);
    if (count == 0) {
        free(stamps->files);
        stamps->files = NULL;
    }
}

bool stamps_look(struct stamps *stamps)
{
    bool changed = false;
    for (int i = 0; i < stamps->count; i++) {
        struct stat now = status_of(stamps->files[i].path), *was = &stamps->files[i].status;
        changed |= !same_file(&now, was) || now.st_size != was->st_size ||
                   !same_time(now.st_mtim, was->st_mtim) || !same_time(now.st_ctim, was->st_ctim);
        *was = now;
    }
    return changed;
}

bool paths_are_one_file(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    struct stat first = status_of(a), second = status_of(b);
    if (first.st_mode == 0)
        return strcmp(a, b) == 0;
    return S_ISREG(first.st_mode) && same_file(&first, &second);
}
