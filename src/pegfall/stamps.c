#include "pegfall/stamps.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

static bool is_unchanged(struct disk_entry now, struct disk_entry was)
{
    return now.device == was.device && now.number == was.number && now.size == was.size &&
           now.written_at == was.written_at && now.changed_at == was.changed_at;
}

void stamps_add(struct stamps *stamps, const char *path)
{
    for (int i = 0; i < stamps->count; i++)
        if (strcmp(stamps->files[i].path, path) == 0)
            return;
    stamps->files = memory_resize(stamps->files, (size_t)stamps->count + 1, sizeof(struct stamp));
    stamps->files[stamps->count++] = (struct stamp){memory_format("%s", path), disk_look_up(path)};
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
        struct disk_entry now = disk_look_up(stamps->files[i].path);
        changed |= !is_unchanged(now, stamps->files[i].entry);
        stamps->files[i].entry = now;
    }
    return changed;
}
