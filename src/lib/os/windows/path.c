#include "lib/os/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/windows/win32.h"

static bool is_separator(char c)
{
    return c == '\\' || c == '/';
}

static int drive_length(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
}

/* \name and C:name count, since no folder can be put before them. */
bool path_is_absolute(const char *path)
{
    return is_separator(*path) || drive_length(path);
}

char *path_make_absolute(const char *path)
{
    wchar_t *wide = win32_to_wide(path), full[WIN32_LONGEST_PATH];
    DWORD length = GetFullPathNameW(wide, WIN32_LONGEST_PATH, full, NULL);
    free(wide);
    return length && length < WIN32_LONGEST_PATH ? win32_from_wide(full)
                                                 : memory_format("%s", path);
}

int path_folder_length(const char *path)
{
    int length = (int)strlen(path);
    while (length > drive_length(path) && !is_separator(path[length - 1]))
        length--;
    return length;
}

static bool is_link(const char *path)
{
    wchar_t *wide = win32_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    free(wide);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
}

/* Windows cannot follow a link that leads nowhere, so such a link stands for itself. */
char *path_follow_links(const char *path)
{
    if (strcmp(path, "/dev/stderr") == 0)
        return NULL;
    wchar_t end[WIN32_LONGEST_PATH];
    DWORD length = 0;
    HANDLE file = is_link(path) ? win32_open(path, 0, OPEN_EXISTING, 0) : NULL;
    if (file) {
        length = GetFinalPathNameByHandleW(file, end, WIN32_LONGEST_PATH, 0);
        CloseHandle(file);
    }
    return length && length < WIN32_LONGEST_PATH ? win32_from_wide(end) : memory_format("%s", path);
}
