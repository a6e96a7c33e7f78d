/*
 * What must not outlive a run that a signal ends: temporary files and folders, child processes.
 * Whoever registers a thing removes it on the ordinary path too, and then forgets it.
 */
#ifndef LIB_OS_CLEANUP_H
#define LIB_OS_CLEANUP_H

#include <sys/types.h>

/* `path` is borrowed until forgotten. A folder goes with all that it holds. */
void cleanup_add_path(const char *path);
void cleanup_forget_path(const char *path);

/* A negative id stands for a process group. */
void cleanup_add_process(pid_t id);
void cleanup_forget_process(pid_t id);

/* For a forked child: its parent's things are not its own. */
void cleanup_forget_all(void);

/* Kills the processes, waits for them, and removes the paths. Safe in a signal handler. */
void cleanup_now(void);

/* Removes a file, or a folder with all that it holds. Safe in a signal handler. */
void cleanup_remove(const char *path);

#endif
