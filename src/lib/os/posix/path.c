#include "lib/os/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/memory.h"

enum { MAX_LINK_DEPTH = 40 };

bool path_is_absolute(const char *path)
{
    return *path == '/';
}

char *path_make_absolute(const char *path)
{
    if (path_is_absolute(path))
        return memory_format("%s", path);
    char *here = getcwd(NULL, 0), *absolute = memory_format("%s/%s", here ? here : ".", path);
    free(here);
    return absolute;
}

int path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

char *path_follow_links(const char *path)
{
    char *current = memory_format("%s", path), link[PATH_MAX];
    for (int depth = 0; depth < MAX_LINK_DEPTH; depth++) {
        if (strncmp(current, "/proc/", 6) == 0 || strncmp(current, "/dev/fd/", 8) == 0)
            break;
        int length = (int)readlink(current, link, sizeof link);
        if (length <= 0)
            return current;
        int kept = path_is_absolute(link) ? 0 : path_folder_length(current);
        char *next = memory_format("%.*s%.*s", kept, current, length, link);
        free(current);
        current = next;
    }
    free(current);
    return NULL;
}
