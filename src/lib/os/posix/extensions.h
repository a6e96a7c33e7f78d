/* What POSIX lacks, and each Unix's own folder supplies. The hints may do nothing. */
#ifndef LIB_OS_POSIX_EXTENSIONS_H
#define LIB_OS_POSIX_EXTENSIONS_H

#include <sys/stat.h>
#include <time.h>

void unix_file_times(const struct stat *status, struct timespec *written, struct timespec *changed);

/* Calls `visit` with each name in an open folder. Safe in a signal handler. */
void unix_list_folder(int folder, void (*visit)(int folder, const char *name));

/* Hint: let the pipe hold this much. */
void unix_widen_pipe(int descriptor, int bytes);

/* Hint: send this process the signal when its parent dies. */
void unix_end_with_parent(int signal_number);

/* Hint: let this process wait for the orphans of its children. */
void unix_adopt_orphans(void);

#endif
