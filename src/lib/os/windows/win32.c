#include "lib/os/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/os/path.h"

/* A folder's path must leave room for a short name in it. */
enum { LONGEST_PLAIN_PATH = MAX_PATH - 13 };

wchar_t *win32_to_wide(const char *text)
{
    int size = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = NEW_ARRAY(wchar_t, size);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, size);
    return wide;
}

char *win32_from_wide(const wchar_t *text)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *utf8 = NEW_ARRAY(char, size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, utf8, size, NULL, NULL);
    return utf8;
}

/* A long path must be absolute and begin with \\?\, or for a network share with \\?\UNC\. */
wchar_t *win32_path(const char *path)
{
    char *full = path_make_absolute(path), *marked = NULL;
    if (strlen(full) > LONGEST_PLAIN_PATH && strncmp(full, "\\\\?\\", 4) != 0)
        marked = *full == '\\' ? memory_format("\\\\?\\UNC%s", full + 1)
                               : memory_format("\\\\?\\%s", full);
    wchar_t *wide = win32_to_wide(marked ? marked : path);
    free(marked);
    free(full);
    return wide;
}

char *win32_variable(const char *name)
{
    wchar_t *wide = win32_to_wide(name);
    const wchar_t *value = _wgetenv(wide);
    free(wide);
    return value ? win32_from_wide(value) : NULL;
}

static int errno_for(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return ENOSPC;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
        return EPIPE;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT:
        return ENOEXEC;
    default:
        return EIO;
    }
}

bool win32_check(bool ok)
{
    if (!ok)
        errno = errno_for(GetLastError());
    return ok;
}

HANDLE win32_open(const char *path, DWORD access, DWORD creation, DWORD flags)
{
    wchar_t *wide = win32_path(path);
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, creation, flags, NULL);
    bool ok = win32_check(file != INVALID_HANDLE_VALUE);
    free(wide);
    return ok ? file : NULL;
}

HANDLE win32_handle(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

int win32_descriptor(HANDLE handle)
{
    return handle ? _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT) : -1;
}
