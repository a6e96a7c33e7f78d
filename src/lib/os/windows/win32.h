/* Between the tree's UTF-8, errno and descriptors, and Windows' UTF-16, error codes and handles. */
#ifndef LIB_OS_WINDOWS_WIN32_H
#define LIB_OS_WINDOWS_WIN32_H

#define WIN32_LEAN_AND_MEAN
#include <stdbool.h>
#include <windows.h>

enum { WIN32_LONGEST_PATH = 32768 };

/* Free what these three return. */
wchar_t *win32_to_wide(const char *text);
char *win32_from_wide(const wchar_t *text);
wchar_t *win32_path(const char *path); /* as win32_to_wide, and it may pass MAX_PATH */

/* An environment variable, to be freed, or NULL. */
char *win32_variable(const char *name);

/* Returns `ok`. If that is false, it sets errno from the last call's error. */
bool win32_check(bool ok);

/* As CreateFile, but others may go on using the file. NULL, with errno set, after a failure. */
HANDLE win32_open(const char *path, DWORD access, DWORD creation, DWORD flags);

HANDLE win32_handle(int descriptor);
int win32_descriptor(HANDLE handle); /* takes it over; -1 for NULL */

#endif
