/* macOS's share of src/lib/os. */
#include "lib/os/posix/extensions.h"

#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>
#include <sys/attr.h>
#include <unistd.h>

#include "lib/os/executable.h"
#include "lib/os/process.h"

/* What getattrlistbulk gives for each file, when it is asked for the name alone. */
struct name_record {
    uint32_t size;
    attribute_set_t returned;
    attrreference_t name;
};

void unix_file_times(const struct stat *status, struct timespec *written, struct timespec *changed)
{
    *written = status->st_mtimespec;
    *changed = status->st_ctimespec;
}

/* By the system call, since opendir allocates. */
void unix_list_folder(int folder, void (*visit)(int folder, const char *name))
{
    struct attrlist wanted = {.bitmapcount = ATTR_BIT_MAP_COUNT,
                              .commonattr = ATTR_CMN_RETURNED_ATTRS | ATTR_CMN_NAME};
    _Alignas(uint64_t) char listing[4096];
    for (int count; (count = getattrlistbulk(folder, &wanted, listing, sizeof listing, 0)) > 0;)
        for (const char *at = listing; count > 0; count--) {
            const struct name_record *record = (const void *)at;
            visit(folder, (const char *)&record->name + record->name.attr_dataoffset);
            at += record->size;
        }
}

/* macOS can follow none of the three hints. */
void unix_widen_pipe(int descriptor, int bytes)
{
    (void)descriptor;
    (void)bytes;
}

void unix_end_with_parent(int signal_number)
{
    (void)signal_number;
}

void unix_adopt_orphans(void)
{
}

int process_core_count(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

char *executable_own_path(void)
{
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}
