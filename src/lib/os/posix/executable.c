#include "lib/os/executable.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/memory.h"
#include "lib/os/disk.h"
#include "lib/os/path.h"

/* Debian puts MAME in /usr/games, which root's PATH lacks. */
#define GAME_FOLDERS "/usr/local/games:/usr/games"

char *executable_at(const char *path)
{
    bool can_run = disk_look_up(path).type == DISK_FILE && access(path, X_OK) == 0;
    return can_run ? path_make_absolute(path) : NULL;
}

char *executable_search(const char *name)
{
    const char *path = getenv("PATH");
    char *folders = memory_format("%s:" GAME_FOLDERS, path ? path : "/usr/bin"), *found = NULL;
    for (char *rest = folders; rest && !found;) {
        char *candidate = memory_format("%s/%s", strsep(&rest, ":"), name);
        found = executable_at(candidate);
        free(candidate);
    }
    free(folders);
    return found;
}

void executable_become(const char *path, char *const *arguments)
{
    execv(path, arguments);
}
