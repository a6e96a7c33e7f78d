#include "lib/os/disk.h"

#include <errno.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "lib/base/memory.h"
#include "lib/os/path.h"
#include "lib/os/windows/win32.h"

enum { LARGEST_TRANSFER = 1 << 20, CONTROL_D = 4, NANOSECONDS_PER_TICK = 100 };

static uint64_t join_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static uint64_t nanoseconds(FILETIME time)
{
    return join_halves(time.dwHighDateTime, time.dwLowDateTime) * NANOSECONDS_PER_TICK;
}

static struct disk_entry entry_of(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION about;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return (struct disk_entry){.type = DISK_SPECIAL};
    return (struct disk_entry){
        .type = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? DISK_FOLDER : DISK_FILE,
        .device = about.dwVolumeSerialNumber,
        .number = join_halves(about.nFileIndexHigh, about.nFileIndexLow),
        .size = join_halves(about.nFileSizeHigh, about.nFileSizeLow),
        .written_at = nanoseconds(about.ftLastWriteTime),
        .changed_at = nanoseconds(about.ftLastWriteTime),
    };
}

struct disk_entry disk_look_up(const char *path)
{
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file)
        return (struct disk_entry){0};
    struct disk_entry entry = entry_of(file);
    CloseHandle(file);
    return entry;
}

struct disk_entry disk_look_at(int descriptor)
{
    return entry_of(win32_handle(descriptor));
}

bool disk_has_name(const char *path)
{
    wchar_t *wide = win32_path(path);
    bool is_taken = win32_check(GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES);
    free(wide);
    return is_taken;
}

/* Not by _isatty, which takes NUL for a terminal. */
bool disk_is_terminal(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(win32_handle(descriptor), &mode);
}

static int open_existing(const char *path, DWORD access)
{
    HANDLE file = win32_open(path, access, OPEN_EXISTING, 0);
    if (!file && errno == EACCES)
        errno = disk_look_up(path).type == DISK_FOLDER ? EISDIR : EACCES;
    return win32_descriptor(file);
}

int disk_open_to_read(const char *path)
{
    return path ? open_existing(path, GENERIC_READ) : _dup(STREAM_INPUT);
}

/* Only devices and pipes are opened so, and they have no end to seek. */
int disk_open_to_append(const char *path)
{
    if (path && strcmp(path, "/dev/stderr") == 0)
        return _dup(STREAM_ERROR);
    return path ? open_existing(path, GENERIC_WRITE) : _dup(STREAM_OUTPUT);
}

/* One that no other running program would try. */
static char *next_name(int length, const char *folder, const char *stem)
{
    static unsigned count;
    return memory_format("%.*s%s-%lx-%x", length, folder, stem, GetCurrentProcessId(), count++);
}

/* The file takes its folder's permissions, as is usual here. */
int disk_create_beside(const char *path, char **created)
{
    for (;; free(*created)) {
        *created = next_name(path_folder_length(path), path, ".pegfall");
        HANDLE file = win32_open(*created, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
        if (file || errno != EEXIST)
            return win32_descriptor(file);
    }
}

static DWORD transfer_size(size_t size)
{
    return size < LARGEST_TRANSFER ? (DWORD)size : LARGEST_TRANSFER;
}

long disk_read(int descriptor, void *bytes, size_t size)
{
    DWORD count;
    if (!win32_check(ReadFile(win32_handle(descriptor), bytes, transfer_size(size), &count, NULL)))
        return errno == EPIPE ? 0 : -1;
    bool is_typed_end = count && *(char *)bytes == CONTROL_D && disk_is_terminal(descriptor);
    return is_typed_end ? 0 : (long)count;
}

/* In UTF-16, since a console's code page is seldom UTF-8. */
static bool write_console(HANDLE console, const char *bytes, size_t size)
{
    char *text = memory_format("%.*s", (int)size, bytes);
    wchar_t *wide = win32_to_wide(text);
    DWORD count;
    bool ok = win32_check(WriteConsoleW(console, wide, (DWORD)wcslen(wide), &count, NULL));
    free(wide);
    free(text);
    return ok;
}

bool disk_write(int descriptor, const void *bytes, size_t size)
{
    HANDLE file = win32_handle(descriptor);
    if (size && disk_is_terminal(descriptor))
        return write_console(file, bytes, size);
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!win32_check(WriteFile(file, (const char *)bytes + done, transfer_size(size - done),
                                   &count, NULL)))
            return false;
    return true;
}

bool disk_close(int descriptor)
{
    return _close(descriptor) == 0;
}

bool disk_rename(const char *from, const char *to)
{
    wchar_t *wide_from = win32_path(from), *wide_to = win32_path(to);
    bool ok = win32_check(MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING));
    free(wide_from);
    free(wide_to);
    return ok;
}

/* A second name could not be removed while an emulator has the file open. */
bool disk_link(const char *from, const char *to)
{
    (void)from;
    (void)to;
    errno = ENOSYS;
    return false;
}

bool disk_make_folder(const char *path)
{
    wchar_t *wide = win32_path(path);
    bool ok = win32_check(CreateDirectoryW(wide, NULL));
    free(wide);
    return ok;
}

const char *disk_temporary_folder(void)
{
    static char *folder;
    wchar_t usual[MAX_PATH + 1] = L".";
    GetTempPathW(COUNT_OF(usual), usual);
    if (!folder)
        folder = win32_variable("TMPDIR");
    if (!folder)
        folder = win32_from_wide(usual);
    return folder;
}

/* Each user has a temporary folder that no other can read. */
char *disk_make_private_folder(const char *parent)
{
    char *path;
    while (!disk_make_folder(path = next_name((int)strlen(parent), parent, "\\pegfall"))) {
        free(path);
        if (errno != EEXIST)
            return NULL;
    }
    return path;
}

static HANDLE start_listing(const char *folder, const char *prefix, WIN32_FIND_DATAW *first)
{
    char *pattern = memory_format("%s\\%s*", folder, prefix);
    wchar_t *wide = win32_path(pattern);
    HANDLE listing = FindFirstFileW(wide, first);
    free(wide);
    free(pattern);
    return listing == INVALID_HANDLE_VALUE ? NULL : listing;
}

static char *listed_path(const char *folder, const WIN32_FIND_DATAW *file)
{
    char *name = win32_from_wide(file->cFileName), *path = memory_format("%s\\%s", folder, name);
    free(name);
    return path;
}

char *disk_find_by_prefix(const char *folder, const char *prefix)
{
    WIN32_FIND_DATAW file;
    HANDLE listing = start_listing(folder, prefix, &file);
    if (!listing)
        return NULL;
    FindClose(listing);
    return listed_path(folder, &file);
}

/* A signal's handler is a thread of its own here, and so may allocate. */
static bool remove_name(const char *path)
{
    wchar_t *wide = win32_path(path);
    bool is_gone = DeleteFileW(wide) || RemoveDirectoryW(wide);
    free(wide);
    return is_gone;
}

void disk_remove(const char *path)
{
    remove_name(path);
}

static void remove_contents(const char *folder)
{
    WIN32_FIND_DATAW file;
    HANDLE listing = start_listing(folder, "", &file);
    for (bool has_more = listing; has_more; has_more = FindNextFileW(listing, &file)) {
        if (wcscmp(file.cFileName, L".") == 0 || wcscmp(file.cFileName, L"..") == 0)
            continue;
        char *path = listed_path(folder, &file);
        (file.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT ? disk_remove
                                                              : disk_remove_tree)(path);
        free(path);
    }
    if (listing)
        FindClose(listing);
}

void disk_remove_tree(const char *path)
{
    if (remove_name(path))
        return;
    remove_contents(path);
    remove_name(path);
}
