#include "lib/os/executable.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/disk.h"
#include "lib/os/path.h"
#include "lib/os/windows/child.h"

char *executable_own_path(void)
{
    wchar_t own[WIN32_LONGEST_PATH];
    if (!win32_check(GetModuleFileNameW(NULL, own, WIN32_LONGEST_PATH)))
        return NULL;
    char *started_as = win32_from_wide(own), *path = path_follow_links(started_as);
    free(started_as);
    return path;
}

char *executable_at(const char *path)
{
    char *with_suffix = memory_format("%s.exe", path);
    const char *file = disk_look_up(with_suffix).type == DISK_FILE ? with_suffix : path;
    char *found = disk_look_up(file).type == DISK_FILE ? path_make_absolute(file) : NULL;
    free(with_suffix);
    return found;
}

char *executable_search(const char *name)
{
    char *folders = win32_variable("PATH"), *found = NULL;
    for (const char *folder = folders; folder && *folder && !found;) {
        int length = (int)strcspn(folder, ";");
        char *candidate = memory_format("%.*s\\%s", length, folder, name);
        found = length ? executable_at(candidate) : NULL;
        free(candidate);
        folder += length + (folder[length] == ';');
    }
    free(folders);
    return found;
}

static BOOL WINAPI leave_signal_to_child(DWORD event)
{
    (void)event;
    return TRUE;
}

/* Windows cannot replace a process, so this one waits for the other and passes on its status. */
void executable_become(const char *path, char *const *arguments)
{
    const HANDLE streams[] = {win32_handle(STREAM_INPUT), win32_handle(STREAM_OUTPUT),
                              win32_handle(STREAM_ERROR)};
    char *program = executable_at(path);
    char *line = child_command_line((const char *const *)arguments);
    struct child child;
    int status;
    SetConsoleCtrlHandler(leave_signal_to_child, TRUE);
    if (program && child_start(&child, program, line, NULL, streams) &&
        child_await(&child, INFINITE, &status))
        ExitProcess((UINT)status);
    free(line);
    free(program);
}
